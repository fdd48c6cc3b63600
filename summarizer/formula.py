"""The k1–k4 sentence score of Bouras et al.: c · d · Σ w · (k1 + k2) · k3 · k4."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from summarizer.arrays import Floats, totals
from summarizer.brief import Brief
from summarizer.coverage import Grid
from summarizer.taste import STRONGEST
from summarizer.terms import stems_of

QUERY_K4 = 5.0
"""A word of the query is a liked keyword, whatever B is."""


class Factors(NamedTuple):
    """One reader's value of each factor, for each keyword."""

    k1_k2: Floats
    k3: Floats
    k4: Floats
    evidence: Floats
    terms: Floats
    """What the keyword adds to the sum of a sentence that has it."""
    personal: bool
    """Whether the reader cares about any of the keywords."""


class Formula:
    """The formula over one grid. A method says how it estimates w, and how many keywords are useful."""

    def __init__(
        self, grid: Grid, w: Floats, useful_count: int, personal_w: Floats | None = None, k3_share: float = 1
    ) -> None:
        """`personal_w`, which is never below w, stands in for it where the reader has a leaning."""
        self.grid, self.w, self.k3_share = grid, w, k3_share
        self.personal_w = w if personal_w is None else personal_w
        self.useful_columns = np.argsort(-w, kind="stable")[:useful_count].copy()
        self.useful_stems = [grid.stems[column] for column in self.useful_columns.tolist()]
        self.useful = grid.marks(self.useful_columns)
        self.in_title = grid.marks(
            grid.columns_of([stem for document in grid.documents for stem in document.title_stems])
        )
        self.c, self.d = normalisation(
            grid.row_sums(self.useful), totals(grid.rows, None, grid.height), len(self.useful_stems)
        )

    def factors(self, brief: Brief) -> Factors:
        weights, width = brief.weights, self.grid.width
        columns, reader_k4, reader_evidence = self._leanings(brief)
        k1_k2 = np.where(self.in_title, weights.k1 + weights.k2, weights.k1)
        k3, k4, evidence = np.ones(width), np.ones(width), np.zeros(width)
        if weights.a and brief.category:
            stems = self.useful_stems + [self.grid.stems[column] for column in columns]
            cw = np.fromiter(map(brief.category.get, stems, repeat(0.0)), float, len(stems))
            k3[np.concatenate((self.useful_columns, columns), dtype=np.intp, casting="unsafe")] = np.where(
                cw, 1 + self.k3_share * (weights.a * cw - 1), 1.0
            )
        terms = self.w * self.useful * k3
        if columns:
            at = np.array(columns)
            k4[at], evidence[at] = reader_k4, reader_evidence
            terms += evidence * (self.personal_w * signed_product(k3, k4) - terms)
        return Factors(k1_k2, k3, k4, evidence, terms * k1_k2, bool(columns))

    def _leanings(self, brief: Brief) -> tuple[list[int], Sequence[float], Sequence[float]]:
        """The column, k4 and evidence of each keyword that the reader cares about, one way or the other."""
        grid, taste, b = self.grid, brief.taste, brief.weights.b
        found = {}
        for stem in grid.column_of.keys() & taste.keys() if b else ():
            leaning = taste[stem]
            if not leaning.phrases or any(grid.column_of.keys() >= phrase for phrase in leaning.phrases):
                found[grid.column_of[stem]] = (b * leaning.weight, leaning.evidence)
        if brief.query:
            asked = grid.columns_of(stems_of(brief.query, grid.documents[0].language))
            found.update(dict.fromkeys(asked.tolist(), (max(QUERY_K4, b * STRONGEST), 1.0)))
        k4, evidence = zip(*found.values(), strict=True) if found else ((), ())
        return list(found), k4, evidence


def signed_product(k3: Floats, k4: Floats) -> Floats:
    """The sign table: the reader's word on a keyword sets the sign, and overrides another category's."""
    return k4 * np.maximum(np.where(k4 < 0, -k3, k3), np.maximum(k3, 1))


def normalisation(
    useful_in_sentence: Floats, in_sentence: Floats, useful_in_text: int
) -> tuple[Floats, Floats]:
    """c and d."""
    return useful_in_sentence / np.maximum(in_sentence, 1), useful_in_sentence / max(useful_in_text, 1)
