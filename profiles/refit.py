"""Fitting the few ranking weights to a site's own pages."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from profiles.matrix import Mask, Values
from profiles.ranking import WEIGHTS

FEWEST_PAGES = 100
MOST_PAIRS_A_PAGE = 40
DOUBT = 60
"""How firmly the starting proportions are held: a few hundred pages move them, and a few dozen do not."""
LEAST_SHARE = 0.15
"""Of its starting weight, which every signal keeps."""


def contrasts(signals: Mapping[str, Values], opened: Mask) -> Values:
    """For pairs of an opened card and a passed one, by how much each signal favoured the first."""
    silent = np.zeros(len(opened), np.float32)
    table = np.array([signals.get(name, silent) for name in WEIGHTS]).T
    pairs = (table[opened][:MOST_PAIRS_A_PAGE, None] - table[~opened]).reshape(-1, len(WEIGHTS))
    sample: Values = pairs[:: len(pairs) // MOST_PAIRS_A_PAGE + 1]
    return sample.copy()


def refit(pages: Sequence[Values]) -> dict[str, float]:
    """Pairwise logistic regression on `contrasts`, with each page counting the same."""
    if len(pages) < FEWEST_PAGES:
        return {}
    from scipy.optimize import minimize
    from scipy.special import expit

    pairs = np.concatenate(pages, dtype=np.float64)
    share = np.concatenate([np.full(len(page), 1 / len(page)) for page in pages])
    start = np.array(list(WEIGHTS.values()))

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        margins = pairs @ weights
        drift = weights - start * (weights @ start) / (start @ start)  # the overall scale is free
        value = share @ np.logaddexp(0, -margins) + DOUBT * drift @ drift
        return float(value), 2 * DOUBT * drift - (share * expit(-margins)) @ pairs

    fitted = minimize(loss, start / 4, jac=True, bounds=[(0, None)] * len(start)).x
    if not fitted.any():
        return {}
    fitted = np.maximum(fitted * start.sum() / fitted.sum(), LEAST_SHARE * start)
    return dict(zip(WEIGHTS, fitted.tolist(), strict=True))
