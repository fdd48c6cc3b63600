"""Intervals that hold however often they are looked at.

Each compares the likelihood of the data under a spread of possible effects with its likelihood under one
value. If that value is true, the ratio passes 1/α at any time at all with a chance of at most α (Ville's
inequality), so the values that have not been ruled out are an interval that daily peeking cannot spoil.
"""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import scipy  # it loads each part on first use, and most web processes never need these

ALPHA = 0.05
FEWEST_READERS = 5
"""Fewer would make a statistic both unreliable and revealing."""
NEGLIGIBLE_SHARE = 0.05
PRIOR_VOTES = 5
"""Spreads the likely preferences around 70:30 either way."""
EFFECT_VARIANCE = 0.5
"""Spreads the likely differences between arms, in squared standard deviations."""


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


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


def mean(values: Sequence[float]) -> Interval:
    centre, count = float(np.mean(values)), len(values)
    margin = _margin(float(np.std(values, ddof=1)), count, count - 1, ALPHA)
    return Interval(centre, centre - margin, centre + margin)


def difference(first: Sequence[float], second: Sequence[float], alpha: float = ALPHA) -> Interval:
    """The first arm's mean less the second's, with one value for each reader."""
    gap, freedom = float(np.mean(first) - np.mean(second)), len(first) + len(second) - 2
    spread = math.sqrt(sum(float(np.var(arm)) * len(arm) for arm in (first, second)) / freedom)
    margin = _margin(spread, len(first) * len(second) / (len(first) + len(second)), freedom, alpha)
    return Interval(gap, gap - margin, gap + margin)


def unmet(readers: int) -> float:
    """How large a part of the audience could behave quite differently, and not have turned up yet."""
    return 1 - math.pow(ALPHA, 1 / readers)


def mean_share(values: Sequence[float]) -> Interval:
    """Ten readers who all say yes have no spread, but do not show that everyone would."""
    (centre, low, high), others = mean(values), unmet(len(values))
    return Interval(centre, min(low, centre * (1 - others)), max(high, centre + others * (1 - centre)))


def about_equal(first: Sequence[float], second: Sequence[float]) -> bool:
    """Of two arms' shares."""
    _, low, high = difference(first, second)
    return max(-low, high, unmet(min(len(first), len(second)))) < NEGLIGIBLE_SHARE


def contenders(arms: Sequence[Sequence[float]]) -> list[int]:
    """The leading arm, then those that it has not been shown to beat. The pairs of arms share the one α."""
    if min(map(len, arms)) < FEWEST_READERS:
        return list(range(len(arms)))
    best, *others = sorted(range(len(arms)), key=lambda arm: -float(np.mean(arms[arm])))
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
