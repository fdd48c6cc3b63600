"""Adding keyword lists together."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping

from categorizer.classifier import HEAVIEST

LIST_LENGTH = 450
"""About that of a starter list, so that a weight means the same in every list and after every retraining."""


def blend(parts: Iterable[tuple[Mapping[str, float], float]]) -> dict[str, int]:
    """One list from several, each with the say that it is given, whatever its own scale."""
    totals: dict[str, float] = defaultdict(float)
    for keywords, say in parts:
        length = math.hypot(*keywords.values()) or 1
        for stem, weight in keywords.items():
            totals[stem] += say * weight / length
    scale = LIST_LENGTH / (math.hypot(*totals.values()) or 1)
    weights = {stem: max(-HEAVIEST, min(HEAVIEST, round(total * scale))) for stem, total in totals.items()}
    return {stem: weight for stem, weight in weights.items() if weight}
