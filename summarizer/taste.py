"""A reader's positive and negative keywords, as k4 needs them."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from summarizer.terms import stems_of

STRONGEST = 2.0
ENTRY = re.compile("[^,;]+")


class Leaning(NamedTuple):
    weight: float
    """uw: from 1 to STRONGEST for a liked keyword, and the same below zero for a disliked one."""
    evidence: float = 1.0
    """From 0, which gives the generic summary, to 1."""
    phrases: tuple[frozenset[str], ...] = ()
    """If any are given, the leaning holds only for a text that has every stem of one of them."""


Taste = Mapping[str, Leaning]


def stated_taste(likes: Iterable[str], dislikes: Iterable[str], language: str) -> dict[str, Leaning]:
    """Words that someone typed need no further evidence. A word on both lists is liked.

    Liking "climate change" says nothing about a change of manager, so its words count only together.
    """
    taste = {}
    for typed, weight in ((dislikes, -STRONGEST), (likes, STRONGEST)):
        phrases_of: dict[str, list[frozenset[str]]] = {}
        for entry in ENTRY.findall(";".join(typed)):
            phrase = frozenset(stems_of(entry, language))
            for stem in sorted(phrase):
                phrases_of.setdefault(stem, []).append(phrase)
        for stem, phrases in phrases_of.items():
            taste[stem] = Leaning(weight, phrases=() if {stem} in phrases else tuple(phrases))
    return taste
