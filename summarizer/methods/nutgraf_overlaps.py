"""What a summary loses by having two sentences that say some of the same."""

import numpy as np

from summarizer.arrays import Flags, Floats, Integers
from summarizer.coverage import Grid
from summarizer.model import FORMULA

# The share of the shorter sentence's keywords from which two sentences count as the same.
SAME_IN_ONE_ARTICLE = 0.6
SAME_ACROSS_ARTICLES = 0.45
SAME_OPENING, SAME_OPENING_KEYWORDS = 0.35, 6
FEWEST_KEYWORDS = 4
"""A sentence with fewer is counted as having this many, or it would be the same as almost any other."""
ONE_OUTLET_TWICE = 0.5
"""A small cost, so that a story cites several outlets when they are about as good."""
LARGEST_TABLE = 64
NEVER = -1e9


class Overlaps:
    def __init__(self, grid: Grid, w: Floats, openings: Flags) -> None:
        self.grid, self.openings = grid, openings
        self.said_twice = (FORMULA["repetition"] * w * (1 - w)).astype(np.float32)
        """For each keyword, what saying it twice costs. The main ones bear repeating."""
        small = grid.height <= LARGEST_TABLE
        self._table = self._among(np.arange(grid.height), grid.table()) if small else None

    def among(self, rows: Integers) -> Floats:
        """For each two of these sentences, what having both adds: at most 0, and NEVER for the same."""
        if self._table is not None:
            return self._table.take(rows, 0).take(rows, 1)
        return self._among(rows, self.grid.table(rows))

    def repeats_of(self, rows: list[int]) -> Flags:
        """The sentences that are the same as one of these."""
        grid = self.grid
        if self._table is not None:
            repeats: Flags = self._table[rows].min(axis=0, initial=0) <= NEVER
            repeats[rows] = True
            return repeats
        every, repeats = np.arange(grid.height), np.zeros(grid.height, bool)
        for row in rows:
            repeats |= self._same(grid.row_sums(grid.marks(grid.row(row))), every, every[row : row + 1])
        return repeats

    def _among(self, rows: Integers, table: Floats) -> Floats:
        recurring = table.sum(axis=0) > 1
        table = table.compress(recurring, axis=1)
        # Not `@`: at this size BLAS would wake its threads, which then spin for longer than a summary takes.
        shared, lost = (
            np.einsum("ik,jk->ij", each, table) for each in (table, table * self.said_twice[recurring])
        )
        if len(self.grid.documents) > 1:
            documents = self.grid.document_of[rows]
            lost += ONE_OUTLET_TWICE * (documents == documents[:, None])
        return np.where(self._same(shared, rows, rows[:, None]), NEVER, -lost)

    def _same(self, shared: Floats, one: Integers, other: Integers) -> Flags:
        grid = self.grid
        sizes = grid.sizes[one], grid.sizes[other]
        shorter = np.minimum(np.maximum(np.minimum(*sizes), FEWEST_KEYWORDS), np.maximum(*sizes))
        if len(grid.documents) == 1:
            return shared >= SAME_IN_ONE_ARTICLE * shorter
        # Outlets tell the same thing in different words, above all in their first sentences.
        as_openings = np.minimum(SAME_OPENING * shorter, SAME_OPENING_KEYWORDS)
        across = np.where(
            self.openings[one] & self.openings[other], as_openings, SAME_ACROSS_ARTICLES * shorter
        )
        one_article = grid.document_of[one] == grid.document_of[other]
        return shared >= np.where(one_article, SAME_IN_ONE_ARTICLE * shorter, across)
