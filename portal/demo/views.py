"""The demo's first page, and its one-click sign-in."""

from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from ingest.models import Article
from portal.access import open_to
from portal.demo.cast import CAST, READERS, SHOWN_ARTICLE, STAFF, Part
from portal.demo.press import address_of
from portal.demo.sample import sample_article
from portal.editions.edition import Angle, Edition
from profiles.accounts import find_account, set_suspended
from profiles.lessons import Signal
from profiles.models import Event, User
from profiles.roles import Role
from summarizer.errors import Refusal


@open_to(Role.VISITOR)
@require_safe
def welcome(request: HttpRequest) -> HttpResponse:
    accounts = [_account(part) for part in READERS]
    article = get_object_or_404(Article, url=address_of(sample_article(SHOWN_ARTICLE)))
    columns = [_column(part, user, article) for part, user in zip(READERS, accounts, strict=True)]
    for column, other in zip(columns, reversed(columns), strict=True):
        column["marked"] = [(text, text not in other["sentences"]) for text in column["sentences"]]
    opening = article.text.partition("\n")[0]
    context = {
        "article": article,
        "opening": "" if all(opening in column["sentences"] for column in columns) else opening,
        "words": len(article.text.split()),
        "columns": columns,
        "staff": STAFF,
    }
    return render(request, "demo/welcome.html", context)


@open_to(Role.VISITOR)
@require_POST
def enter(request: HttpRequest, name: str) -> HttpResponse:
    if not (part := CAST.get(name)):
        raise Http404
    user = _account(part)
    set_suspended(user, False)  # the visitor may have tried that out as the admin
    login(request, user)
    return redirect(part.first_page)


def _account(part: Part) -> User:
    """Never one with a password, so that NUTGRAF_DEMO set by mistake opens nothing on a real site."""
    if not settings.DEMO:
        raise Http404
    user = find_account(part.name)
    if user is None or user.has_usable_password():
        raise Refusal(f"The demo's account “{part.name}” is gone. Start the demo again to bring it back.")
    return user


def _column(part: Part, user: User, article: Article) -> dict[str, Any]:
    edition = Edition(user)
    [story] = edition.stories([article.membership.story_id])
    report = next(report for report in story.reports if report.id == article.pk)
    [summary] = edition.summaries([Angle(story, (report,))])
    reads = Event.objects.filter(user=user, kind=Signal.READ).order_by("-time")
    return {
        "part": part,
        "sentences": [sentence.text for sentence in summary],
        "history": reads.values_list("article__title", flat=True)[:6],
    }
