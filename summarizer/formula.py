"""The k1–k4 sentence score of Bouras et al.: c · d · Σ w · (k1 + k2) · k3 · k4."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from summarizer.arrays import Floats, marks, plain, writable
from summarizer.brief import Brief
from summarizer.grid import Grid
from summarizer.taste import STRONGEST
from summarizer.terms import stems_of
from summarizer.weights import Weights

QUERY_K4 = 5.0
"""A word of the query is a liked keyword, whatever B is."""
NO_CATEGORY: Mapping[str, float] = {}


class Generic(NamedTuple):
    """What every reader's factors start from, and the weights and category that gave it."""

    weights: Weights
    category: Mapping[str, float]
    terms: Floats
    if_liked: array[float]
    if_disliked: array[float]
    """For each keyword, what k4 is multiplied by to give its term."""


class Factors(NamedTuple):
    """What one reader makes of the keywords."""

    terms: Floats
    """What each keyword adds to the sum of a sentence that has it."""
    liking: Floats | None = None
    """For each liked keyword, k4 · w as far as the evidence goes."""
    likes: float = 0.0
    """The sum of their k4, likewise."""
    certain: Sequence[int] = ()
    """The columns of the likes that need no more evidence, such as typed ones."""


class Formula:
    """The formula over one grid. A method says how it estimates w, and how many keywords are useful."""

    def __init__(
        self, grid: Grid, w: Floats, useful_count: int, personal_w: Floats | None = None, k3_share: float = 1
    ) -> None:
        """`personal_w`, which is never below w, stands in for it where the reader has a leaning.

        With a `k3_share` below 1, k3 goes only that part of the way from 1 to ±A·cw.
        """
        self.grid, self.w, self.k3_share = grid, w, k3_share
        self.personal_w = w if personal_w is None else personal_w
        self.useful = marks((-w).argsort(kind="stable")[:useful_count], grid.width)
        titles = chain.from_iterable(document.title_stems for document in grid.documents)
        self.in_title = marks(grid.columns_of(titles), grid.width)
        self._latest: Generic | None = None

    def c_and_d(self) -> tuple[Floats, Floats]:
        """Each sentence's useful keywords, as a share of its own keywords and of the text's useful ones."""
        useful = self.grid.row_sums(self.useful)
        return useful / np.maximum(self.grid.sizes(), 1), useful / (int(np.count_nonzero(self.useful)) or 1)

    def factors(self, brief: Brief) -> Factors:
        generic, category, weights = self._latest, brief.category or NO_CATEGORY, brief.weights
        # Readers mostly share the weights and the category, so the latest answer is usually the right one.
        if generic is None or generic.category is not category or generic.weights != weights:
            generic = self._latest = self._generic(weights, category)
        if not brief.taste and not brief.query:
            return Factors(generic.terms)
        terms, liking, likes, certain = generic.terms.copy(), np.zeros(self.grid.width), 0.0, []
        term_of, liking_for = writable(terms), writable(liking)
        if_liked, if_disliked = generic.if_liked, generic.if_disliked
        for column, k4, evidence in self.leanings(brief):
            if k4 > 0.0:
                term_of[column] += evidence * (k4 * if_liked[column] - term_of[column])
                liking_for[column] = like = evidence * k4
                likes += like
                if evidence >= 1.0:
                    certain.append(column)
            else:
                term_of[column] += evidence * (k4 * if_disliked[column] - term_of[column])
        return Factors(terms, liking * self.personal_w if likes else None, likes, certain)

    def k3(self, weights: Weights, category: Mapping[str, float]) -> Floats:
        if not category:
            return np.ones(self.grid.width)
        cw = np.fromiter(map(category.get, self.grid.stems, repeat(0.0)), float, self.grid.width)
        a_cw: Floats = weights.a * cw
        return np.where(a_cw == 0.0, 1.0, 1.0 + self.k3_share * (a_cw - 1.0))

    def leanings(self, brief: Brief) -> Iterator[tuple[int, float, float]]:
        """The column, k4 and evidence of each keyword that the reader likes, dislikes or asks about."""
        grid, taste, b = self.grid, brief.taste, brief.weights.b
        stems, caught = grid.stems, brief.taste_sieve.catch(grid.slots) if b else []
        if brief.query:
            asked = set(grid.columns_of(stems_of(brief.query, grid.documents[0].language)))
            caught = [column for column in caught if column not in asked]
            yield from ((column, max(QUERY_K4, b * STRONGEST), 1.0) for column in asked)
        present: set[str] = set()
        for column in caught:
            if leaning := taste.get(stems[column]):
                if leaning.phrases:
                    present = present or set(stems)
                    if not any(map(present.issuperset, leaning.phrases)):
                        continue
                yield column, b * leaning.weight, leaning.evidence

    def _generic(self, weights: Weights, category: Mapping[str, float]) -> Generic:
        k1_k2, k3 = weights.k1 + weights.k2 * self.in_title, self.k3(weights, category)
        personal = self.personal_w * k1_k2
        # The sign table: k4 sets the sign, and a like leaves out a k3 that speaks against the keyword.
        if_liked, if_disliked = personal * np.maximum(k3, 1.0), personal * np.maximum(abs(k3), 1.0)
        terms = self.useful * self.w * k1_k2 * k3
        return Generic(weights, category, terms, plain(if_liked), plain(if_disliked))
