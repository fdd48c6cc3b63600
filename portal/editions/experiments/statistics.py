"""Intervals that hold however often they are looked at.

Each compares the likelihood of the data under a spread of possible effects with its likelihood under one
value. If that value is true, the ratio passes 1/α at any time at all with a chance of at most α (Ville's
inequality), so the values that have not been ruled out are an interval that daily peeking cannot spoil.
"""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import scipy  # it loads each part on first use, and most web processes never need these

ALPHA = 0.05
FEWEST_READERS = 5
"""Fewer would make a statistic both unreliable and revealing."""
NEGLIGIBLE_SHARE = 0.05
PRIOR_VOTES = 5
"""Spreads the likely preferences around 70:30 either way."""
EFFECT_VARIANCE = 0.5
"""Spreads the likely differences between arms, in squared standard deviations."""
ROUNDING = 1e-12
"""Without it, two arms whose readers all have one value could be told apart by rounding errors."""


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


class Sample(NamedTuple):
    """All that is needed of some readers' values, so that the database can add them up."""

    readers: int = 0
    total: float = 0
    total_of_squares: float = 0

    @classmethod
    def pooled(cls, parts: Iterable[Sample]) -> Sample:
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def mean(self) -> float:
        return self.total / self.readers

    @property
    def scatter(self) -> float:
        """The sum of the squared distances from the mean."""
        return max(self.total_of_squares - self.total * self.mean, ROUNDING)


def preference(wins: int, losses: int) -> Interval:
    """The share of votes that one of two sides gets."""
    votes = wins + losses
    if not votes:
        return Interval(0.5, 0, 1)
    slack = partial(_slack, wins, losses)

    def end(edge: float) -> float:
        return round(edge) if slack(edge) >= 0 else float(scipy.optimize.brentq(slack, edge, wins / votes))

    return Interval(wins / votes, end(1e-12), end(1 - 1e-12))


def preferred(votes: tuple[int, int]) -> int | None:
    return int(votes[1] > votes[0]) if _slack(*votes, 0.5) < 0 else None


def mean(sample: Sample) -> Interval:
    freedom = sample.readers - 1
    margin = _margin(math.sqrt(sample.scatter / freedom), sample.readers, freedom, ALPHA)
    return Interval(sample.mean, sample.mean - margin, sample.mean + margin)


def difference(first: Sample, second: Sample, alpha: float = ALPHA) -> Interval:
    """The first arm's mean less the second's."""
    gap, readers = first.mean - second.mean, first.readers + second.readers
    spread = math.sqrt((first.scatter + second.scatter) / (readers - 2))
    margin = _margin(spread, first.readers * second.readers / readers, readers - 2, alpha)
    return Interval(gap, gap - margin, gap + margin)


def unmet(readers: int) -> float:
    """How large a part of the audience could behave quite differently, and not have turned up yet."""
    return 1 - math.pow(ALPHA, 1 / readers)


def mean_share(sample: Sample) -> Interval:
    """Ten readers who all say yes have no spread, but do not show that everyone would."""
    (centre, low, high), others = mean(sample), unmet(sample.readers)
    return Interval(centre, min(low, centre * (1 - others)), max(high, centre + others * (1 - centre)))


def about_equal(first: Sample, second: Sample) -> bool:
    """Of two arms' shares."""
    _, low, high = difference(first, second)
    return max(-low, high, unmet(min(first.readers, second.readers))) < NEGLIGIBLE_SHARE


def contenders(arms: Sequence[Sample]) -> list[int]:
    """The leading arm, then those that it has not been shown to beat. The pairs of arms share the one α."""
    if min(arm.readers for arm in arms) < FEWEST_READERS:
        return list(range(len(arms)))
    best, *others = sorted(range(len(arms)), key=lambda arm: -arms[arm].mean)
    alpha = ALPHA / math.comb(len(arms), 2)
    return [best, *(arm for arm in others if not difference(arms[best], arms[arm], alpha).low > 0)]


def _slack(wins: int, losses: int, share: float) -> float:
    """Below zero once the votes rule that share out."""
    spread = scipy.special.betaln(wins + PRIOR_VOTES, losses + PRIOR_VOTES) - scipy.special.betaln(
        PRIOR_VOTES, PRIOR_VOTES
    )
    return float(
        scipy.special.xlogy(wins, share) + scipy.special.xlog1py(losses, -share) - spread - math.log(ALPHA)
    )


def _margin(spread: float, size: float, freedom: int, alpha: float) -> float:
    """Solves for the t at which a Student's t widened by the possible effects is 1/α times the plain one."""
    widening = 1 + size * EFFECT_VARIANCE
    ratio = (math.sqrt(widening) / alpha) ** (2 / (freedom + 1))
    if ratio >= widening:
        return math.inf
    return spread * math.sqrt(freedom * (ratio - 1) / (1 - ratio / widening) / size)
