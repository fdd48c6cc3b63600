"""Merging stories that are one event, and splitting one that is two."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from portal.access import SignedInRequest, open_to
from portal.asking import go_back, numbers_in, text_in
from portal.desk.changes_page import change_from
from portal.desk.editors import actions
from portal.editions.edition import Edition
from portal.editions.search import best_stories
from portal.refusals import refusals_as_notices
from profiles.candidates import Candidates
from profiles.roles import Role

STORIES_A_PAGE = 30
CANDIDATES = 8


@open_to(Role.EDITOR)
@require_safe
def stories(request: SignedInRequest) -> HttpResponse:
    edition, query = Edition(None), text_in(request.GET, "q")
    sort = request.GET.get("sort") or ("" if query else "time")
    listed = best_stories(edition, query, STORIES_A_PAGE) if query else list(edition.window.stories.values())
    if sort:
        listed.sort(
            key=lambda each: (sort == "size" and len(each.reports), each.item.published), reverse=True
        )
    page = Paginator(listed, STORIES_A_PAGE).get_page(request.GET.get("page"))
    context = {"tab": "stories", "query": query, "sort": sort, "page": page}
    return render(request, "desk/editors/stories.html", context)


@open_to(Role.EDITOR)
@require_safe
def story(request: SignedInRequest, story_id: int) -> HttpResponse:
    edition, query = Edition(None), text_in(request.GET, "q")
    if (shown := edition.story(story_id)) is None:
        raise Http404
    if query:
        among = Candidates(each.item for each in best_stories(edition, query, STORIES_A_PAGE))
    else:
        among = edition.window.candidates
    likeness = among.keywords.dot(shown.item.keywords)
    nearest = (
        among.items[row].key for row in (-likeness).argsort()[: CANDIDATES + 1] if query or likeness[row]
    )
    candidates = edition.stories(key for key in nearest if key != shown.id)[:CANDIDATES]
    context = {"tab": "stories", "story": shown, "query": query, "candidates": candidates}
    return render(request, "desk/editors/story.html", context)


@open_to(Role.EDITOR)
@require_POST
def merge(request: SignedInRequest) -> HttpResponse:
    with refusals_as_notices(request), change_from(request) as change:
        actions.merge_stories(change, numbers_in(request.POST, "story"))
    return go_back(request, "/desk/stories/")


@open_to(Role.EDITOR)
@require_POST
def split(request: SignedInRequest, story_id: int) -> HttpResponse:
    with refusals_as_notices(request), change_from(request) as change:
        actions.split_story(change, story_id, numbers_in(request.POST, "article"))
    return go_back(request, "/desk/stories/")
