"""What a summary loses by having two sentences that say some of the same."""

from math import inf

import numpy as np

from summarizer.arrays import Flags, Floats, marks, plain
from summarizer.grid import Grid
from summarizer.model import FORMULA

# The share of the shorter sentence's keywords from which two sentences count as the same.
SAME_IN_ONE_ARTICLE = 0.6
SAME_ACROSS_ARTICLES = 0.45
SAME_OPENING, SAME_OPENING_KEYWORDS = 0.35, 6
FEWEST_KEYWORDS = 4
"""A sentence with fewer is counted as having this many, or it would be the same as almost any other."""
ONE_OUTLET_TWICE = 0.5
"""A small cost, so that a story cites several outlets when they are about as good."""
PAIRS_KEPT_A_DOCUMENT = 21
"""Most readers' summaries turn on the same few pairs."""


class Overlaps:
    def __init__(self, grid: Grid, w: Floats, openings: Flags) -> None:
        self.grid, self.openings = grid, openings
        self.said_twice = plain((FORMULA["repetition"] * w * (1 - w)).astype(np.float32))
        """For each keyword, what saying it twice costs. The main ones bear repeating."""
        self._losses: dict[int, float] = {}

    def loss(self, one: int, other: int) -> float:
        """What having both sentences costs: infinitely much, if they are the same."""
        pair = one * self.grid.height + other
        if (loss := self._losses.get(pair)) is None:
            loss = self._compare(one, other)
            if len(self._losses) < PAIRS_KEPT_A_DOCUMENT * len(self.grid.documents):
                self._losses[pair] = loss
        return loss

    def _compare(self, one: int, other: int) -> float:
        grid = self.grid
        ours, theirs = grid.row(one), grid.row(other)
        shared = set(ours).intersection(theirs)
        fewer, more = (len(ours), len(theirs)) if len(ours) < len(theirs) else (len(theirs), len(ours))
        shorter = fewer if fewer >= FEWEST_KEYWORDS else min(FEWEST_KEYWORDS, more)
        lost = 0.0
        if grid.document_of[one] == grid.document_of[other]:
            same_from = SAME_IN_ONE_ARTICLE * shorter
            if len(grid.documents) > 1:
                lost = ONE_OUTLET_TWICE
        elif self.openings[one] and self.openings[other]:
            # Outlets tell the same thing in different words, above all in their first sentences.
            same_from = min(SAME_OPENING * shorter, SAME_OPENING_KEYWORDS)
        else:
            same_from = SAME_ACROSS_ARTICLES * shorter
        if len(shared) >= same_from:
            return inf
        for column in shared:
            lost += self.said_twice[column]
        return lost

    def losses_after(self, rows: list[int]) -> Floats:
        """What each sentence loses for the keywords that these have said."""
        return self.grid.row_sums(self.grid.keywords_in(rows) * self.said_twice)

    def repeats_of(self, rows: list[int], among: Flags) -> Flags:
        """These sentences, and those of `among` that are the same as one of them."""
        grid, sizes, repeats = self.grid, self.grid.sizes(), marks(rows, self.grid.height)
        is_story = len(grid.documents) > 1
        share = np.where(self.openings, 0.0, SAME_ACROSS_ARTICLES) if is_story else SAME_IN_ONE_ARTICLE
        at_least_a_few = np.maximum(sizes, FEWEST_KEYWORDS)
        for row in rows:
            # Few sentences share enough to be worth comparing.
            enough = share * np.minimum(at_least_a_few, sizes.item(row))
            alike = (grid.row_sums(grid.keywords_in([row])) >= enough) & among & ~repeats
            for other in alike.nonzero()[0].tolist():
                repeats[other] = self._compare(row, other) == inf
        return repeats
