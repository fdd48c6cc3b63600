"""The nearest category by cosine against keyword lists, and each keyword's weight for k3."""

import math
from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from summarizer.analysis import Analysis

KeywordLists = Mapping[str, Mapping[str, int]]
"""For each category, weights by stem. A negative keyword speaks against its category."""
Listings = list[tuple[str, int]]
"""The categories whose lists have some stem, and its weight in each."""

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


def product(vector: Mapping[str, float], keywords: Mapping[str, int]) -> float:
    return sum([vector[stem] * keywords[stem] for stem in filter(keywords.__contains__, vector)])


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
    def lengths(self) -> dict[str, float]:
        return {name: math.hypot(*keywords.values()) or 1 for name, keywords in self.lists.items()}

    def cosines(self, vector: Mapping[str, float]) -> dict[str, float]:
        products, listings = dict.fromkeys(self.lists, 0.0), self._listings
        for stem in filter(listings.__contains__, vector):
            value = vector[stem]
            for name, weight in listings[stem] or self._find_listings(stem):
                products[name] += value * weight
        return {name: products[name] / length for name, length in self.lengths.items()}

    @cached_property
    def _listings(self) -> dict[str, Listings | None]:
        """Filled in as stems are met: a preview files a few articles, and a worker thousands."""
        return dict.fromkeys(chain.from_iterable(self.lists.values()))

    def _find_listings(self, stem: str) -> Listings:
        found = [(name, keywords[stem]) for name, keywords in self.lists.items() if stem in keywords]
        self._listings[stem] = found
        return found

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

    @cached_property
    def _strong(self) -> KeywordLists:
        return {
            name: {stem: weight for stem, weight in keywords.items() if not -STRONG < weight < STRONG}
            for name, keywords in self.lists.items()
        }

    @cached_property
    def _against(self) -> dict[str, float]:
        """What each strong keyword counts in a category whose list lacks it."""
        ascending = sorted(
            chain.from_iterable(each.items() for each in self._strong.values()), key=itemgetter(1)
        )
        return {stem: _scaled(-weight) for stem, weight in ascending if weight > 0}

    def _scaled_for(self, category: str) -> dict[str, float]:
        own, weights = self.lists[category], self._against.copy()
        for stem in filter(own.__contains__, self._against):
            if own[stem] > 0:
                del weights[stem]
        for stem, weight in self._strong[category].items():
            weights[stem] = min(_scaled(weight), weights.get(stem, math.inf))
        return weights


def _scaled(weight: int) -> float:
    return math.copysign(1, weight) + weight / HEAVIEST
