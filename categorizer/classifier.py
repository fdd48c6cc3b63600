"""The nearest category by cosine against keyword lists, and each keyword's weight for k3."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from summarizer.analysis import Analysis

KeywordLists = Mapping[str, Mapping[str, int]]
"""For each category, weights by stem. A negative keyword speaks against its category."""

HEAVIEST = 100
"""Weights are whole numbers, which no spreadsheet mistakes for dates."""
STRONG = 20
"""A lighter keyword helps to file articles, but says too little to move a summary."""
TITLE_REPEATS = 2
SHORTEST_LENGTH = 6.0
LEAST_COSINE = 0.025
LEAST_LEAD = 0.2
"""An article is weak unless its cosine reaches the first, and leads the runner-up by this share of itself."""


class Verdict(NamedTuple):
    category: str
    weak: bool


def article_vector(article: Analysis) -> dict[str, float]:
    """Damped counts by stem, of length 1, or less for a text so short that one word would settle it."""
    counts = dict(article.counts)
    for stem in article.title_stems:
        counts[stem] = counts.get(stem, 0) + TITLE_REPEATS
    damped = 1 + np.log(np.fromiter(counts.values(), float, len(counts)))
    length = max(math.sqrt(damped.dot(damped)), SHORTEST_LENGTH)
    return dict(zip(counts, (damped / length).tolist(), strict=True))


def verdict_of(cosines: Mapping[str, float]) -> Verdict:
    best, second, *_ = [*sorted(cosines.values(), reverse=True), 0.0]
    return Verdict(
        max(cosines, key=cosines.__getitem__), best < LEAST_COSINE or second > best * (1 - LEAST_LEAD)
    )


class Classifier:
    def __init__(self, lists: KeywordLists) -> None:
        self.lists = lists
        self._category_weights: dict[str, dict[str, float]] = {}

    @cached_property
    def _postings(self) -> dict[str, list[tuple[str, float]]]:
        postings = defaultdict(list)
        for name, keywords in self.lists.items():
            length = math.hypot(*keywords.values()) or 1
            for stem, weight in keywords.items():
                postings[stem].append((name, weight / length))
        return postings

    def cosines(self, vector: Mapping[str, float]) -> dict[str, float]:
        totals = dict.fromkeys(self.lists, 0.0)
        for stem in filter(self._postings.__contains__, vector):
            for name, weight in self._postings[stem]:
                totals[name] += vector[stem] * weight
        return totals

    def classify(self, article: Analysis) -> Verdict:
        return verdict_of(self.cosines(article_vector(article)))

    def category_weights(self, verdict: Verdict) -> Mapping[str, float]:
        """cw for k3: from 1 to 2 for the category's keywords, from −1 to −2 for those that speak against it.

        A weak article gets none.
        """
        if verdict.weak or verdict.category not in self.lists:
            return {}
        if verdict.category not in self._category_weights:
            self._category_weights[verdict.category] = self._scaled_for(verdict.category)
        return self._category_weights[verdict.category]

    def _scaled_for(self, category: str) -> dict[str, float]:
        own = self.lists[category]
        weights = {stem: weight for stem, weight in own.items() if abs(weight) >= STRONG}
        for keywords in self.lists.values():
            for stem, weight in keywords.items():
                if weight >= STRONG and own.get(stem, 0) <= 0:
                    weights[stem] = min(weights.get(stem, 0), -weight)
        return {stem: math.copysign(1, weight) + weight / HEAVIEST for stem, weight in weights.items()}
