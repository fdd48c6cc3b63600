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
    shown = list(filter(window.holds, decode_shown(cursor)))
    allowed = in_section(edition, section, marks)
    allowed[window.candidates.rows_of(shown)] = False
    if section.latest:
        rows = np.flatnonzero(allowed)
        newest = rows[np.argsort(-window.candidates.published[rows], kind="stable")[:size]]
        keys = [window.candidates.items[row].key for row in newest]
    else:
        keys = edition.outlook.best(window.candidates, allowed, size, time.time())
    cards = edition.cards([window.stories[key] for key in keys], marks)
    remaining = int(np.count_nonzero(allowed)) - len(cards)
    following = encode_shown(shown + [card.lead.id for card in cards]) if remaining else ""
    return CardPage(cards, following, remaining)


def in_section(edition: Edition, section: Section, marks: Marks) -> NDArray[np.bool_]:
    """Which rows of the window belong on this reader's list."""
    candidates = edition.window.candidates
    allowed = ~edition.outlook.hidden(candidates)
    if section.category:
        allowed &= candidates.categories.mask(section.category)
    if edition.user and edition.user.languages:
        allowed &= candidates.languages.mask(*edition.user.languages)
    if not section.with_read:
        read = np.bincount(candidates.rows_of(marks.read), minlength=len(allowed))
        partly_read = np.flatnonzero(allowed & (read > 0) & (read < candidates.sizes))
        allowed &= read == 0
        for row in partly_read.tolist():
            story = edition.window.stories[candidates.items[row].key]
            allowed[row] = edition.update_angle(story, marks) is not None
    return allowed
