"""The k1–k4 sentence score of Bouras et al.: c · d · Σ w · (k1 + k2) · k3 · k4."""

from collections.abc import Mapping
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from summarizer.arrays import Floats, Integers
from summarizer.brief import Brief
from summarizer.coverage import Grid
from summarizer.taste import STRONGEST
from summarizer.terms import stems_of
from summarizer.weights import Weights

QUERY_K4 = 5.0
"""A word of the query is a liked keyword, whatever B is."""


class Generic(NamedTuple):
    """Each keyword's factors for a reader with no leanings, and the weights and category that gave them."""

    weights: Weights
    category: Mapping[str, float]
    k1_k2: Floats
    k3: Floats
    terms: Floats


class Factors(NamedTuple):
    """The same for one reader. k4 and evidence are given only for the `columns` that they care about."""

    k3: Floats
    terms: Floats
    """What each keyword adds to the sum of a sentence that has it."""
    columns: Integers = np.empty(0, np.intp)
    k4: Floats = np.empty(0)
    evidence: Floats = np.empty(0)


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
        self.useful = grid.marks((-w).argsort(kind="stable")[:useful_count])
        titles = [stem for document in grid.documents for stem in document.title_stems]
        self.in_title = grid.marks(grid.columns_of(titles))
        self.c, self.d = normalisation(grid.row_sums(self.useful), grid.sizes, min(useful_count, grid.width))
        self._latest: Generic | None = None

    def factors(self, brief: Brief) -> Factors:
        generic = self._latest
        # Readers mostly share the weights and the category, so the latest answer is usually the right one.
        if generic is None or generic.category is not brief.category or generic.weights != brief.weights:
            generic = self._latest = self._generic(brief.weights, brief.category)
        if not (leanings := self._leanings(brief)):
            return Factors(generic.k3, generic.terms)
        columns = np.fromiter(leanings, np.intp, len(leanings))
        both = np.fromiter(chain.from_iterable(leanings.values()), float, 2 * len(leanings))
        k4, evidence = both[::2], both[1::2]
        personal = self.personal_w[columns] * generic.k1_k2[columns] * signed_product(generic.k3[columns], k4)
        terms = generic.terms.copy()
        terms[columns] += evidence * (personal - terms[columns])
        return Factors(generic.k3, terms, columns, k4, evidence)

    def _generic(self, weights: Weights, category: Mapping[str, float]) -> Generic:
        k1_k2 = weights.k1 + weights.k2 * self.in_title
        a_cw = weights.a * np.fromiter(map(category.get, self.grid.stems, repeat(0.0)), float)
        k3 = np.where(a_cw, 1 + self.k3_share * (a_cw - 1), 1.0)
        return Generic(weights, category, k1_k2, k3, self.useful * self.w * k1_k2 * k3)

    def _leanings(self, brief: Brief) -> dict[int, tuple[float, float]]:
        """By column, the k4 and evidence of each keyword that the reader likes, dislikes or asks about."""
        column_of, taste, b = self.grid.column_of, brief.taste, brief.weights.b
        stems, found = column_of.keys(), {}
        for stem in stems & taste.keys() if b else ():
            weight, evidence, phrases = taste[stem]
            if not phrases or any(stems >= phrase for phrase in phrases):
                found[column_of[stem]] = (b * weight, evidence)
        if brief.query:
            asked = self.grid.columns_of(stems_of(brief.query, self.grid.documents[0].language))
            found.update(dict.fromkeys(asked.tolist(), (max(QUERY_K4, b * STRONGEST), 1.0)))
        return found


def signed_product(k3: Floats, k4: Floats) -> Floats:
    """The sign table: k4 sets the sign, and a like leaves out a k3 that speaks against the keyword."""
    return k4 * np.maximum(np.where(k4 < 0.0, abs(k3), k3), 1.0)


def normalisation(useful: Floats, in_sentence: Floats, useful_in_text: int) -> tuple[Floats, Floats]:
    """c and d, from how many useful keywords each sentence has."""
    return useful / np.maximum(in_sentence, 1), useful / max(useful_in_text, 1)
