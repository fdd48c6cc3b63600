"""What each sentence is worth to the default method, and which ones it may use."""

import numpy as np

from summarizer.analysis import ANTECEDENT, END, FLAW, START, WORDS
from summarizer.arrays import Flags, Floats, Integers, totals
from summarizer.budget import Unit
from summarizer.coverage import Coverage, Grid
from summarizer.flaws import Flaw
from summarizer.formula import Factors, Formula
from summarizer.model import FORMULA, SENTENCE
from summarizer.weights import Weights

USEFUL_KEYWORDS = 60
K3_SHARE = 0.25
"""At full strength, one word from another category's list would drive out a lead sentence."""
RARITY_LIFT = 0.9
SMALLEST_SOUND_SHARE = 0.2
KEY_SENTENCES = 2
OPENING_FIRST, KEY_SENTENCE_FIRST = 4.0, 3.0
"""What a summary gains by starting with a document's own opening, or with another key sentence."""
SAME_SENTENCE = 0.6
"""The share of a sentence's keywords from which it only repeats what has been said."""
LARGEST_CLASH_TABLE = 64
NEVER = -1e9
# For several documents.
ODDS, BY_SALIENCE, BY_DOCUMENTS_WITH_IT, BY_DOCUMENTS = 1.2, 0.8, 1.0, -1.1
OPENS_ITS_ARTICLE, TYPICAL_ARTICLE = 0.7, 2.0

# What is new to one article is not new to the story, and an update should tell events before reactions.
FOR_A_STORY = {"introduces keywords": 0.0}
FOR_AN_UPDATE = {"has a quotation": -0.8}


class Candidates:
    """The part that is the same for every reader."""

    def __init__(self, coverage: Coverage) -> None:
        self.grid = grid = coverage.grid
        self.sentence_count = int(grid.unread.sum())
        self.is_story, self.is_update = len(grid.documents) > 1, bool(coverage.earlier)
        weights = SENTENCE | (FOR_A_STORY if self.is_story else {}) | (FOR_AN_UPDATE if self.is_update else {})
        self._trait_weights = np.fromiter(weights.values(), float)
        w = _salience(grid)
        # To a reader who cares about it, a keyword that the text mentions once is the easiest to miss.
        personal_w = w + RARITY_LIFT / totals(grid.columns, None, grid.width)
        self.formula = formula = Formula(grid, w, USEFUL_KEYWORDS, personal_w, K3_SHARE)
        self.title_share = float(w @ formula.in_title) / float(w.sum() or 1)
        self.scale = 1 + FORMULA["c and d"] * formula.c * formula.d
        self.repetition = FORMULA["repetition"] * w * (1 - w)
        """For each keyword, what saying it twice costs. The main ones bear repeating."""
        small = grid.height <= LARGEST_CLASH_TABLE
        self._clash_table = self._clashes(grid.table(), grid.sizes).astype(np.float32) if small else None

        self.needs = np.arange(grid.height) - grid.layout[:, ANTECEDENT].astype(np.intp)
        """For each sentence, the row of the one that must come before it, or else its own."""
        self.allowed = _allowed(grid, self.needs)
        self.adjustment: Floats = self._traits() @ self._trait_weights + sum(self._other_adjustments().values())
        self.as_opening = self._as_opening(self.scale * grid.row_sums(w * formula.useful) + self.adjustment)
        self.key = self.as_opening > 0
        """The sentences that can say what happened."""
        self.words = grid.layout[:, WORDS].astype(float)

    def adjustments(self) -> dict[str, Floats]:
        """What is added to the formula, for each sentence."""
        return (
            dict(zip(SENTENCE, (self._traits() * self._trait_weights).T, strict=True)) | self._other_adjustments()
        )

    def scales(self, weights: Weights) -> Floats:
        """k1 and k2 share out a fixed total: as in the paper, it is their ratio that changes a summary."""
        return self.scale / (weights.k1 + weights.k2 * self.title_share)

    def scores(self, factors: Factors, weights: Weights) -> Floats:
        return self.scales(weights) * self.grid.row_sums(factors.terms) + self.adjustment

    def costs(self, unit: Unit) -> Floats:
        """What `Budget.cost` would say of each sentence."""
        if unit == "characters":
            return self.grid.layout[:, END] - self.grid.layout[:, START] + 1.0
        return self.words if unit == "words" else np.ones(self.grid.height)

    def repeat(self, said: Flags) -> Flags:
        """The sentences that have little to add to these keywords."""
        return self.grid.row_sums(said) >= SAME_SENTENCE * self.grid.sizes

    def clashes(self, rows: Integers) -> Floats:
        """For each two of these sentences, what is lost by having both."""
        if self._clash_table is not None:
            return self._clash_table.take(rows, 0).take(rows, 1)
        return self._clashes(self.grid.table(rows), self.grid.sizes[rows])

    def _clashes(self, table: Floats, sizes: Floats) -> Floats:
        same = table @ table.T >= SAME_SENTENCE * np.minimum(sizes, sizes[:, None])
        return np.where(same, NEVER, -((table * self.repetition.astype(table.dtype)) @ table.T))

    def _traits(self) -> Floats:
        return np.concatenate([document.traits for document in self.grid.documents], dtype=float)

    def _other_adjustments(self) -> dict[str, Floats]:
        grid, w = self.grid, self.formula.w
        parts = {"other keywords": FORMULA["other keywords"] * grid.row_sums(w * ~self.formula.useful)}
        if self.is_story and not self.is_update:
            parts["opens its article"] = OPENS_ITS_ARTICLE * self._openings(grid.layout[:, FLAW] == Flaw.NONE)
        if self.is_story:
            parts["article off the story"] = TYPICAL_ARTICLE * (_typicality(grid, w) - 1)[grid.document_of]
        return parts

    def _as_opening(self, generic_scores: Floats) -> Floats:
        standing = self.allowed & (self.needs == np.arange(self.grid.height))
        rows, gains = standing.nonzero()[0], np.zeros(self.grid.height)
        gains[rows[(-generic_scores[rows]).argsort(kind="stable")[:KEY_SENTENCES]]] = KEY_SENTENCE_FIRST
        gains[self._openings(standing)] = KEY_SENTENCE_FIRST if self.is_story and self.is_update else OPENING_FIRST
        return gains

    def _openings(self, among: Flags) -> Flags:
        """The first of these sentences in each document."""
        rows, openings = among.nonzero()[0], among.copy()
        documents = self.grid.document_of[rows]
        openings[rows[1:]] = documents[1:] != documents[:-1]
        return openings


def _salience(grid: Grid) -> Floats:
    """w: the chance that a keyword belongs in a summary. It grows with each document that uses it."""
    salience = np.concatenate([document.salience for document in grid.documents], dtype=float)
    if len(grid.documents) == 1:
        return salience
    columns = np.concatenate(grid.document_columns)
    odds: Floats = (
        ODDS
        * totals(columns, salience, grid.width) ** BY_SALIENCE
        * totals(columns, None, grid.width) ** BY_DOCUMENTS_WITH_IT
        * len(grid.documents) ** BY_DOCUMENTS
    )
    return odds / (1 + odds)


def _typicality(grid: Grid, w: Floats) -> Floats:
    """For each document, how much its own main keywords are the story's; the most typical gets 1."""
    pairs = zip(grid.documents, grid.document_columns, strict=True)
    shares = np.array(
        [w[columns] @ each.salience / (each.salience.sum(dtype=float) + 1) for each, columns in pairs]
    )
    return shares / float(shares.max() or 1)


def _allowed(grid: Grid, needs: Integers) -> Flags:
    """The sound sentences. A text with hardly any, such as notes or a list, makes do with what it has."""
    flaws, words = grid.layout[:, FLAW], grid.layout[:, WORDS]
    report = words[grid.unread & (flaws <= Flaw.FRAGMENT)].sum()
    allowed: Flags = grid.unread & (flaws == Flaw.NONE)
    allowed &= allowed[needs]
    for worst in Flaw:
        if words[allowed].sum() > SMALLEST_SOUND_SHARE * report:
            break
        allowed = grid.unread & (flaws <= worst)
    # What is allowed only as a last resort has to stand alone.
    alone = np.flatnonzero(allowed & ~allowed[needs])
    needs[alone] = alone
    return allowed
