"""What other readers are opening now."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from profiles.candidates import Candidates
from profiles.matrix import Values
from profiles.tally import DAY, HOUR, fading

FEWEST_READERS = 5
"""Nothing is drawn from fewer, so that it reveals nobody's reading."""
LONG_MEMORY, SHORT_MEMORY = 2 * DAY, 3 * HOUR
USUAL_OPENS = 4
"""Every item is taken to have won this many opens at the usual rate, on top of its own record."""


class Attention(NamedTuple):
    """One article's, with each reader counted once. The four fading counts were true at `time`."""

    time: float = 0
    opens: float = 0
    showings: float = 0
    opens_now: float = 0
    showings_now: float = 0
    readers: int = 0
    openers: int = 0

    def at(self, now: float) -> tuple[float, float, float, float]:
        long, short = fading(now - self.time, LONG_MEMORY), fading(now - self.time, SHORT_MEMORY)
        return self.opens * long, self.showings * long, self.opens_now * short, self.showings_now * short

    def plus(self, now: float, opened: bool, first_sight: bool) -> Attention:
        """One more showing."""
        opens, showings, opens_now, showings_now = self.at(now)
        counts = opens + opened, showings + 1, opens_now + opened, showings_now + 1
        return Attention(max(now, self.time), *counts, self.readers + first_sight, self.openers + opened)


class Popularity(NamedTuple):
    """One value for each row of some candidates."""

    rate: Values
    """The log of how much more often than usual it is opened when shown."""
    rate_now: Values
    opens_now: Values


def popularity_of(candidates: Candidates, attention: Mapping[int, Attention], now: float) -> Popularity:
    counts = np.zeros((len(candidates.items), 4), np.float32)
    for article, row in candidates.row_of_article.items():
        if (paid := attention.get(article)) and paid.readers >= FEWEST_READERS:
            counts[row] += paid.at(now)
    opens, showings, opens_now, showings_now = counts.T
    return Popularity(_lift(opens, showings), _lift(opens_now, showings_now), np.log1p(opens_now))


def _lift(opens: Values, showings: Values) -> Values:
    expected = showings * (opens.sum() / np.maximum(showings.sum(), 1e-9))
    lift: Values = np.log((opens + USUAL_OPENS) / (expected + USUAL_OPENS))
    return lift
