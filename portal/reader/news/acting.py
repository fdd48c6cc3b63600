"""The buttons on a card. Each works as a plain form, and in place when a script sends it."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from portal.access import SignedInRequest, open_to
from portal.asking import go_back, number_in
from portal.editions import actions
from portal.editions.experiments.exposures import log_exposure
from portal.editions.front_page import Section
from portal.reader.masthead import edition_of
from profiles.lessons import Signal
from profiles.models import User
from profiles.roles import Role
from stories.models import Membership


class Action(NamedTuple):
    do: Callable[[User, int, bool, int | None], None]
    done: str
    undone: str
    offers_undo: bool = False


ACTIONS = {
    "read": Action(
        lambda user, article, on, seen: actions.mark_read(user, [article], on, seen),
        "Marked as read.",
        "Marked as unread.",
    ),
    "save": Action(
        lambda user, article, on, _: actions.save(user, article, on), "Saved.", "No longer saved."
    ),
    "follow": Action(
        lambda user, article, on, _: actions.follow(user, article, on),
        "You follow this story.",
        "You no longer follow this story.",
    ),
    "more": Action(
        lambda user, article, on, _: actions.judge(user, article, Signal.MORE, on),
        "You will see more like this.",
        "Undone.",
        offers_undo=True,
    ),
    "less": Action(
        lambda user, article, on, _: actions.judge(user, article, Signal.LESS, on),
        "You will see less like this.",
        "Undone.",
        offers_undo=True,
    ),
    "useful": Action(
        lambda user, article, on, _: log_exposure(user, [article], useful=on), "Thank you.", "Thank you."
    ),
}


@open_to(Role.READER)
@require_POST
def act(request: SignedInRequest, article_id: int, action: str) -> HttpResponse:
    name = action.removeprefix("un")
    if name not in ACTIONS:
        raise Http404
    story = get_object_or_404(Membership, article_id=article_id).story_id
    chosen, on = ACTIONS[name], name == action
    chosen.do(request.user, article_id, on, number_in(request.POST, "seen"))
    outcome = {
        "said": chosen.done if on else chosen.undone,
        "undo": name if on and chosen.offers_undo else "",
        "article": article_id,
    }
    if outcome["undo"] and edition_of(request).outlook.choices.paused:
        outcome["said"] = "Learning is paused, so that teaches nothing."
    if "X-In-Place" in request.headers:
        edition = edition_of(request)
        [card] = edition.cards(edition.stories([story]))
        return render(
            request,
            "news/acted.html",
            {"card": card, "followable": request.headers["X-In-Place"] == "page", **outcome}
            | ({"asks_useful": False} if name == "useful" else {}),
        )
    messages.success(request, mark_safe(render_to_string("news/outcome.html", outcome)))
    return go_back(request, "/")


@open_to(Role.READER)
@require_POST
def mark_all_read(request: SignedInRequest) -> HttpResponse:
    section = Section(request.POST.get("category", ""))
    count = actions.mark_section_read(request.user, section, number_in(request.POST, "seen"))
    messages.success(request, marked_as_read(count))
    return go_back(request, "/")


def marked_as_read(count: int) -> str:
    return f"Marked {count} {'story' if count == 1 else 'stories'} as read."
