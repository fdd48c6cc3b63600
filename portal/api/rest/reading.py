"""Marks on stories, and the events that a profile learns from."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Literal

from django.db import transaction
from ninja import Path, Query
from pydantic import Field

from portal.api.rest.roles import Call, Calls
from portal.api.rest.shapes import Given, Id, Line, Shown
from portal.api.rest.stories import known_category, story_or_404
from portal.editions import actions
from portal.editions.edition import Edition
from portal.editions.front_page import Section
from profiles.lessons import Signal
from profiles.marks import Kind
from profiles.models import User
from profiles.reading import record
from profiles.roles import Role
from stories.models import Membership

calls = Calls("Reading", Role.READER)

MOST_EVENTS = 100
Seen = Annotated[
    Id | None, Field(description="The highest article id that was seen. Later ones stay unread.")
]


class SeenQuery(Shown):
    up_to: Seen = None


class AllRead(Given):
    category: Line = ""
    up_to: Seen = None


class Marked(Shown):
    stories: int


class Event(Given):
    article: Id
    kind: Literal["read", "visit", "skip", "more", "less"]
    """Read here, opened at its publisher, passed over, or more or less like this."""
    dwell: Annotated[float, Field(ge=0)] | None = None
    """For a read: seconds in view."""
    scroll: Annotated[float, Field(ge=0, le=100)] | None = None
    """For a read: how far down, in percent."""


class Events(Given):
    events: Annotated[list[Event], Field(min_length=1, max_length=MOST_EVENTS)]


class Receipt(Shown):
    unknown: list[int]
    """The articles that are not on the site. Their events were left out."""


@calls.put("/stories/{story_id}/{mark}", response={204: None})
def mark_story(request: Call, story_id: Path[Id], mark: Kind, seen: Query[SeenQuery]) -> None:
    """Saving teaches your profile. The other two marks teach nothing."""
    _set_mark(request.auth, story_id, mark, True, seen.up_to)


@calls.delete("/stories/{story_id}/{mark}", response={204: None})
def unmark_story(request: Call, story_id: Path[Id], mark: Kind) -> None:
    """Unsaving takes back what saving taught."""
    _set_mark(request.auth, story_id, mark, False)


@calls.post("/mark-all-read", response=Marked)
def mark_all_read(request: Call, given: AllRead) -> Marked:
    """The front page, or one category. It teaches nothing."""
    section = Section(known_category(given.category))
    return Marked(stories=actions.mark_section_read(request.auth, section, given.up_to))


@calls.post("/events", response=Receipt)
def report_events(request: Call, given: Events) -> Receipt:
    """Teaches your profile. `read` and `less` also mark the story read. Sending an event again is safe."""
    named = {event.article for event in given.events}
    known = set(Membership.objects.filter(pk__in=named).values_list("pk", flat=True))
    runs = groupby((event for event in given.events if event.article in known), lambda event: event.kind)
    with transaction.atomic():
        for kind, events in runs:
            _report(request.auth, Signal(kind), events)
    return Receipt(unknown=sorted(named - known))


@calls.delete("/events/{article_id}/{kind}", response={204: None})
def undo_verdict(request: Call, article_id: Path[Id], kind: Literal["more", "less"]) -> None:
    """Your profile is then as if you had never said it."""
    actions.judge(request.auth, article_id, Signal(kind), on=False)


def _set_mark(user: User, story_id: int, mark: Kind, on: bool, up_to: int | None = None) -> None:
    edition = Edition(user)
    lead = edition.unmuted(story_or_404(edition, story_id))[0].id
    match mark:
        case "read":
            actions.mark_read(user, [lead], on, up_to)
        case "saved":
            actions.save(user, lead, on)
        case "followed":
            actions.follow(user, lead, on)


def _report(user: User, signal: Signal, events: Iterable[Event]) -> None:
    if signal == Signal.READ:
        for event in events:
            actions.read(user, event.article, event.dwell, event.scroll)
    elif signal in (Signal.MORE, Signal.LESS):
        for event in events:
            actions.judge(user, event.article, signal)
    else:
        record(user, [event.article for event in events], signal)
