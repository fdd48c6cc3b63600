"""What a reader can do to a story. Each is named by one of its articles, which outlives any regrouping.

The profile is always written before the marks: one order of locks means no deadlock.
"""

from collections.abc import Collection, Iterable

from django.db import transaction

from ingest.sql import LARGEST_ID, listed, rows
from portal.editions.edition import Edition
from portal.editions.front_page import Section, in_section
from profiles.lessons import Signal
from profiles.marks import Marks, set_marks
from profiles.models import User
from profiles.reading import Act, record, record_all, retract

STORY_MATES = """
    SELECT article_id FROM stories_membership WHERE article_id <= %s
    AND story_id IN (SELECT story_id FROM stories_membership WHERE article_id IN {})
"""


def whole_stories(article_ids: Iterable[int], up_to: int | None = None) -> list[int]:
    """Every article of those articles' stories. `up_to` is the newest id that the reader can have seen."""
    newest = LARGEST_ID if up_to is None else min(up_to, LARGEST_ID)
    return [article for (article,) in rows(STORY_MATES.format(listed(article_ids)), [newest])]


def mark_read(user: User, article_ids: Iterable[int], on: bool = True, up_to: int | None = None) -> None:
    """Covers the whole stories, and teaches nothing."""
    set_marks(user, whole_stories(article_ids, up_to), "read", on)


def mark_section_read(user: User, section: Section, up_to: int | None = None) -> int:
    """Returns how many stories that covered."""
    edition = Edition(user)
    window = edition.window
    allowed = in_section(edition, section, Marks.since(user, window.oldest))
    stories = [
        [article for article in item.articles if up_to is None or article <= up_to]
        for item, shown in zip(window.candidates.items, allowed, strict=True)
        if shown
    ]
    set_marks(user, (article for articles in stories for article in articles), "read")
    return sum(map(bool, stories))


@transaction.atomic
def read(
    user: User,
    article_id: int,
    dwell: float | None = None,
    scroll: float | None = None,
    up_to: int | None = None,
    also: Iterable[Act] = (),
) -> None:
    """What the reader `also` did goes into the same write of their profile."""
    record_all(user, [Act(article_id, Signal.READ, dwell, scroll), *also])
    mark_read(user, [article_id], up_to=up_to)


def save(user: User, article_id: int, on: bool = True) -> None:
    save_all(user, [article_id], on)


@transaction.atomic
def save_all(user: User, article_ids: Collection[int], on: bool = True) -> None:
    articles = article_ids if on else whole_stories(article_ids)
    (record if on else retract)(user, articles, Signal.SAVE)
    set_marks(user, articles, "saved", on)


def follow(user: User, article_id: int, on: bool = True) -> None:
    set_marks(user, [article_id] if on else whole_stories([article_id]), "followed", on)


@transaction.atomic
def judge(user: User, article_id: int, signal: Signal, on: bool = True) -> None:
    """More like this, or less like this. Less also puts the story away."""
    (record if on else retract)(user, [article_id], signal)
    if signal == Signal.LESS:
        mark_read(user, [article_id], on)
