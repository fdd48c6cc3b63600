"""The details that tell two events apart even when they are reported in the same words."""

import re
import sys
from collections.abc import Iterable
from typing import NamedTuple

from summarizer.analysis import Analysis

OPENING_CHARACTERS = 450
READ_CHARACTERS = 3000
OPENING_WORDS = 60
FIGURE = re.compile(r"\d\d*(?:[.,]\d+| ?[-–:/] ?\d+)*")
TIME = re.compile(r"[:/]|\b(?:19|20)\d\d\b")
SCORE = re.compile(r"(\d{1,3}) ?[-–] ?(\d{1,3})")
NAME_BEFORE = re.compile(r"[A-Z][\w&]* $")
"""As in FTSE 100 or March 3, which count nothing."""


class Mentions(NamedTuple):
    """Tuples, which take far less memory than sets."""

    leading: tuple[str, ...]
    """What the article puts first."""
    anywhere: tuple[str, ...]

    def shared_with(self, other: Mentions) -> float:
        """The larger share of either's leading mentions that the other makes too."""
        return max(self._found_in(other), other._found_in(self))

    def _found_in(self, other: Mentions) -> float:
        return sum(map(other.anywhere.__contains__, self.leading)) / len(self.leading) if self.leading else 1


class Particulars(NamedTuple):
    figures: Mentions
    scores: Mentions
    names: Mentions
    """Those of the headline, and the words of the headline and opening."""
    headline: Mentions


def particulars_of(analysis: Analysis) -> Particulars:
    text = f"{analysis.title[:OPENING_CHARACTERS]}\n{analysis.text[:READ_CHARACTERS]}"
    figures: dict[str, int] = {}
    scores: dict[str, int] = {}
    for found in FIGURE.finditer(text):
        start = found.start()
        if score := SCORE.fullmatch(found[0]):
            # One side's 2-1 win is the other's 1-2 defeat.
            scores.setdefault("-".join(sorted(score.groups())), start)
        elif not TIME.search(found[0]) and not NAME_BEFORE.search(text, max(start - 12, 0), start):
            figures.setdefault(found[0], start)

    stems, headline = analysis.stems, analysis.title_stems[:OPENING_WORDS]
    opening = (stems[term] for term in analysis.terms[:OPENING_WORDS].tolist())
    words = _kept([*headline, *opening])
    names = (stem for stem in headline if stem in stems and analysis.words[stems.index(stem)][0].isupper())
    return Particulars(
        _mentions(figures), _mentions(scores), Mentions(_kept(names), words), Mentions(_kept(headline), words)
    )


def _mentions(places: dict[str, int]) -> Mentions:
    return Mentions(
        _kept(each for each, place in places.items() if place < OPENING_CHARACTERS), _kept(places)
    )


def _kept(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(sys.intern, words)))
