"""What other readers are opening now."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from profiles.candidates import Candidates
from profiles.matrix import Values
from profiles.tally import HOUR, fading

FEWEST_READERS = 5
"""Nothing is drawn from fewer, so that it reveals nobody's reading."""
HALF_LIFE = 8 * HOUR
USUAL_SHOWINGS = 10
"""Every item is taken to have had this many showings at the usual rate, on top of its own."""


class Attention(NamedTuple):
    """One article's, with each reader counted once."""

    time: float = 0
    opens: float = 0
    showings: float = 0
    readers: int = 0
    openers: int = 0

    def plus(self, now: float, opened: bool, first_sight: bool) -> "Attention":
        left = fading(now - self.time, HALF_LIFE)
        return Attention(
            max(now, self.time),
            self.opens * left + opened,
            self.showings * left + (first_sight or opened),
            self.readers + first_sight,
            self.openers + opened,
        )


class Popularity(NamedTuple):
    """One value for each row of some candidates."""

    rate: Values
    """The log of how much more often than usual it is opened when shown."""
    opens: Values


def popularity_of(candidates: Candidates, attention: Mapping[int, Attention], now: float) -> Popularity:
    opens, showings = np.zeros((2, len(candidates.items)), np.float32)
    if attention:
        for article, row in candidates.row_of_article.items():
            if (paid := attention.get(article)) and paid.readers >= FEWEST_READERS:
                left = fading(now - paid.time, HALF_LIFE)
                opens[row] += paid.opens * left
                showings[row] += paid.showings * left
    usual = (opens.sum() + 1) / (showings.sum() + 1)
    return Popularity(np.log((opens / usual + USUAL_SHOWINGS) / (showings + USUAL_SHOWINGS)), np.log1p(opens))
