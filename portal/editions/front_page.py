"""Which of the recent stories a reader is shown, and in what order."""

import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from portal.editions.card import Card
from portal.editions.cursor import decode_shown, encode_shown
from portal.editions.edition import Edition
from profiles.marks import Marks

CARDS_A_PAGE = 20


@dataclass(frozen=True, slots=True)
class Section:
    category: str = ""
    latest: bool = False
    """In plain time order."""
    with_read: bool = False


@dataclass(frozen=True, slots=True)
class CardPage:
    cards: list[Card]
    cursor: str
    """For the next page; empty on the last."""
    remaining: int | None = None


def front_page(
    edition: Edition, section: Section | None = None, cursor: str = "", size: int = CARDS_A_PAGE
) -> CardPage:
    section, window = section or Section(), edition.window
    marks = Marks.since(edition.user, window.oldest)
    shown = [article for article in decode_shown(cursor) if article in window.story_of]
    allowed = in_section(edition, section, marks)
    allowed[window.rows(window.stories_with(shown))] = False
    if section.latest:
        rows = np.flatnonzero(allowed)
        newest = rows[np.argsort(-window.candidates.published[rows], kind="stable")[:size]]
        keys = [window.candidates.items[row].key for row in newest]
    else:
        keys = edition.outlook.best(window.candidates, allowed, size, time.time())
    cards = edition.cards([window.stories[key] for key in keys], marks)
    remaining = int(allowed.sum()) - len(cards)
    following = encode_shown(shown + [card.lead.id for card in cards]) if remaining else ""
    return CardPage(cards, following, remaining)


def in_section(edition: Edition, section: Section, marks: Marks) -> NDArray[np.bool_]:
    """Which rows of the window belong on this reader's list."""
    window = edition.window
    allowed = ~edition.outlook.hidden(window.candidates)
    if section.category:
        allowed &= window.candidates.categories.mask(section.category)
    if edition.user and edition.user.languages:
        allowed &= window.candidates.languages.mask(*edition.user.languages)
    if not section.with_read:
        read = window.stories_with(marks.read)
        partly = (
            story
            for story in read & window.several
            if not marks.read.issuperset(window.stories[story].item.articles)
        )
        updated = {story for story in partly if edition.update_angle(window.stories[story], marks)}
        allowed[window.rows(read - updated)] = False
    return allowed
