"""A reader's positive and negative keywords, as k4 needs them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from summarizer.terms import stems_of

STRONGEST = 2.0


class Leaning(NamedTuple):
    weight: float
    """uw: from 1 to STRONGEST for a liked keyword, and the same below zero for a disliked one."""
    evidence: float = 1.0
    """From 0, which gives the generic summary, to 1."""


Taste = Mapping[str, Leaning]


def stated_taste(likes: Iterable[str], dislikes: Iterable[str], language: str) -> dict[str, Leaning]:
    """Words that someone typed need no further evidence."""
    return {
        stem: Leaning(weight)
        for phrases, weight in ((dislikes, -STRONGEST), (likes, STRONGEST))
        for phrase in phrases
        for stem in stems_of(phrase, language)
    }
