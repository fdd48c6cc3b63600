"""The nearest category by cosine against keyword lists."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from summarizer.analysis import Analysis

WEAK_MARGIN = 0.01


class Verdict(NamedTuple):
    category: str
    weak: bool


class Classifier:
    def __init__(self, lists: Mapping[str, Mapping[str, float]]) -> None:
        self.lists = lists
        others = {stem: -1.0 for keywords in lists.values() for stem in keywords}
        self._category_weights = {name: others | dict.fromkeys(own, 1.0) for name, own in lists.items()}

    def classify(self, article: Analysis) -> Verdict:
        length = math.hypot(*article.counts.values()) or 1
        cosines = {
            name: sum(article.counts.get(stem, 0) * weight for stem, weight in keywords.items())
            / (length * math.hypot(*keywords.values()))
            for name, keywords in self.lists.items()
        }
        best, second, *_ = [*sorted(cosines.values(), reverse=True), 0.0]
        return Verdict(max(cosines, key=cosines.__getitem__), best - second < WEAK_MARGIN)

    def category_weights(self, verdict: Verdict) -> Mapping[str, float]:
        """cw for k3. A weak article gets none."""
        return {} if verdict.weak else self._category_weights.get(verdict.category, {})
