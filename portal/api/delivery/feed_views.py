"""The feeds' addresses. Their secret stands in for a session, and a wrong one finds nothing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.encoding import escape_uri_path
from django.views.decorators.http import require_safe

from portal.access import open_to
from portal.api.delivery.atom import CONTENT_TYPE, Feed, write_atom
from portal.api.delivery.feeds import PersonalFeeds, key_holder
from portal.api.origin import site_of
from portal.editions.edition import Edition
from profiles.moves import name_after
from profiles.roles import Role

by_secret = open_to(Role.READER, by_token=True)


@by_secret
@require_safe
def front(request: HttpRequest, secret: str, category: str = "") -> HttpResponse:
    feeds = _feeds(request, secret)
    known = feeds.edition.lists.ids
    if category and category not in known:
        category = name_after(feeds.edition.outlook.common.moves, category)
        if category not in known:
            raise Http404
    return _answer(request, feeds.front(category))


@by_secret
@require_safe
def saved(request: HttpRequest, secret: str) -> HttpResponse:
    return _answer(request, _feeds(request, secret).saved())


@by_secret
@require_safe
def story(request: HttpRequest, secret: str, story_id: int) -> HttpResponse:
    feeds = _feeds(request, secret)
    if not (found := feeds.edition.story(story_id)):
        raise Http404
    return _answer(request, feeds.story(found))


def _feeds(request: HttpRequest, secret: str) -> PersonalFeeds:
    if not (user := key_holder(secret)):
        raise Http404
    return PersonalFeeds(user, Edition(user), site_of(request), escape_uri_path(request.path))


def _answer(request: HttpRequest, feed: Feed) -> HttpResponse:
    """No Last-Modified: saving an old story or changing a setting alters a feed but none of its dates."""
    response = HttpResponse(write_atom(feed), CONTENT_TYPE, headers={"X-Robots-Tag": "noindex"})
    set_response_etag(response)
    return get_conditional_response(request, etag=response["ETag"], response=response) or response
