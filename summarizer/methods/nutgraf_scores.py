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
RARITY_LIFT = 0.6
SMALLEST_SOUND_SHARE = 0.2
KEY_SENTENCES = 2
# For several documents.
ODDS, BY_SALIENCE, BY_DOCUMENTS_WITH_IT, BY_DOCUMENTS = 1.2, 0.8, 0.6, -0.65
OPENS_ITS_ARTICLE, TYPICAL_ARTICLE = 0.7, 2.0


class Candidates:
    """The part that is the same for every reader."""

    def __init__(self, coverage: Coverage) -> None:
        self.grid = grid = coverage.grid
        self.sentence_count = int(grid.unread.sum())
        w = _salience(grid)
        # To a reader who cares about it, a keyword that the text mentions once is the easiest to miss.
        personal_w = w + RARITY_LIFT / totals(grid.columns, None, grid.width)
        self.formula = formula = Formula(grid, w, USEFUL_KEYWORDS, personal_w, K3_SHARE)
        self.title_share = float(w @ formula.in_title) / float(w.sum() or 1)
        self.scale = 1 + FORMULA["c and d"] * formula.c * formula.d
        self.repetition = FORMULA["repetition"] * w * (1 - w)
        """For each keyword, what saying it twice costs. The main ones bear repeating."""
        self.sizes = np.diff(grid.row_starts).astype(float)

        self.needs = np.arange(grid.height) - grid.layout[:, ANTECEDENT].astype(np.intp)
        """For each sentence, the row of the one that must come before it, or else its own."""
        self.allowed = _allowed(grid, self.needs)
        self.adjustment: Floats = np.sum(list(self.adjustments().values()), axis=0)
        self.key = self._key_sentences(self.scale * grid.row_sums(w * formula.useful) + self.adjustment)

    def adjustments(self) -> dict[str, Floats]:
        """What is added to the formula, for each sentence."""
        grid, w = self.grid, self.formula.w
        traits = np.concatenate([document.traits for document in grid.documents], dtype=float)
        parts = dict(zip(SENTENCE, (traits * list(SENTENCE.values())).T, strict=True))
        parts["other keywords"] = FORMULA["other keywords"] * grid.row_sums(w * ~self.formula.useful)
        if len(grid.documents) > 1:
            # What is new to one article is not new to the story.
            del parts["introduces keywords"]
            parts["opens its article"] = OPENS_ITS_ARTICLE * self._openings(grid.layout[:, FLAW] == Flaw.NONE)
            parts["article off the story"] = TYPICAL_ARTICLE * (_typicality(grid, w) - 1)[grid.document_of]
        return parts

    def scales(self, weights: Weights) -> Floats:
        """k1 and k2 share out a fixed total: as in the paper, it is their ratio that changes a summary."""
        return self.scale / (weights.k1 + weights.k2 * self.title_share)

    def scores(self, factors: Factors, weights: Weights) -> Floats:
        return self.scales(weights) * self.grid.row_sums(factors.terms) + self.adjustment

    def costs(self, unit: Unit) -> Integers:
        """What `Budget.cost` would say of each sentence."""
        layout = self.grid.layout
        if unit == "characters":
            return (layout[:, END] - layout[:, START]).astype(np.intp) + 1
        return layout[:, WORDS].astype(np.intp) if unit == "words" else np.ones(len(layout), np.intp)

    def _key_sentences(self, generic_scores: Floats) -> Flags:
        """Those that can say what happened: each document's opening, and the best of all."""
        standing = self.allowed & (self.needs == np.arange(self.grid.height))
        key, rows = self._openings(standing), np.flatnonzero(standing)
        key[rows[np.argsort(-generic_scores[rows], kind="stable")[:KEY_SENTENCES]]] = True
        return key

    def _openings(self, among: Flags) -> Flags:
        rows, openings = np.flatnonzero(among), np.zeros(len(among), bool)
        openings[rows[np.unique(self.grid.document_of[rows], return_index=True)[1]]] = True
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
