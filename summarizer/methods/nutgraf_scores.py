"""What each sentence is worth to the default method, and which ones it may use."""

from array import array

import numpy as np

from summarizer.analysis import ANTECEDENT, END, FLAW, START, WORDS
from summarizer.arrays import Flags, Floats, Integers, joined, marks, plain, totals
from summarizer.budget import Budget
from summarizer.coverage import Coverage
from summarizer.flaws import Flaw
from summarizer.formula import Formula
from summarizer.grid import Grid
from summarizer.methods.nutgraf_overlaps import Overlaps
from summarizer.model import FORMULA, SENTENCE
from summarizer.weights import Weights

USEFUL_KEYWORDS = 60
K3_SHARE = 0.15
"""At full strength, one word from another category's list would drive out a lead sentence."""
RARITY_LIFT = 0.9
SMALLEST_SOUND_SHARE = 0.2
KEY_SENTENCES = 2
OPENING_FIRST, KEY_SENTENCE_FIRST = 3.8, 3.0
"""What a summary gains by starting with a document's own opening, or with another key sentence."""
SPARE = {"words": 18, "characters": 110}
LARGEST_SPARE_SHARE = 0.3
"""Room that is left when no more than this, rather than filled with a scrap."""
LONG = {"words": 100, "characters": 600}
WORD_IN_A_LONG_SUMMARY = 0.03
"""With room to spare, a full sentence is better than two terse ones."""
# For several documents.
ODDS, BY_SALIENCE, BY_DOCUMENTS_WITH_IT, BY_DOCUMENTS = 1.2, 0.8, 1.0, -1.1
OPENS_ITS_ARTICLE = 1.2

TRAIT_WEIGHTS = np.array(list(SENTENCE.values()))
INTRODUCES_KEYWORDS = list(SENTENCE).index("introduces keywords")


class Candidates:
    """The part that is the same for every reader."""

    def __init__(self, coverage: Coverage) -> None:
        self.grid = grid = coverage.grid
        self.sentence_count = int(np.count_nonzero(grid.unread))
        self.is_story, self.is_update = len(grid.documents) > 1, bool(coverage.earlier)
        w = _salience(grid)
        # To a reader who cares about it, a keyword that the text mentions once is the easiest to miss.
        personal_w = w + RARITY_LIFT / totals(grid.columns, None, grid.width)
        self.formula = formula = Formula(grid, w, USEFUL_KEYWORDS, personal_w, K3_SHARE)
        self.title_share: float = sum(w[formula.in_title].tolist()) / float(np.add.reduce(w) or 1)
        c, d = formula.c_and_d()
        self.scale = 1.0 + FORMULA["c and d"] * c * d
        rows = np.arange(grid.height)
        needs = rows - grid.layout[:, ANTECEDENT]
        self.allowed = _allowed(grid, needs)
        self.needs: array[int] = plain(needs)
        """For each sentence, the row of the one that must come before it, or else its own."""
        standing = self.allowed & (needs == rows)
        self.openings = _openings(grid, standing)
        self.overlaps = Overlaps(grid, w, self.openings)
        self.adjustment: Floats = sum(self._other_adjustments().values(), self._traits().dot(TRAIT_WEIGHTS))
        self.as_opening = self._as_opening(standing)
        self.key = self.as_opening > 0
        """The sentences that can say what happened."""
        self._latest: Fit | None = None

    def adjustments(self) -> dict[str, Floats]:
        """What is added to the formula, for each sentence."""
        return (
            dict(zip(SENTENCE, (self._traits() * TRAIT_WEIGHTS).T, strict=True)) | self._other_adjustments()
        )

    def scales(self, weights: Weights) -> Floats:
        """k1 and k2 share out a fixed total: as in the paper, it is their ratio that changes a summary."""
        return self.scale / (weights.k1 + weights.k2 * self.title_share)

    def fit(self, budget: Budget) -> Fit:
        """Readers mostly share a budget, so the latest answer is usually the right one."""
        fit = self._latest
        if fit is None or fit.budget != budget:
            fit = self._latest = Fit(self, budget)
        return fit

    def _traits(self) -> Floats:
        traits = joined([document.traits for document in self.grid.documents]).astype(float)
        if self.is_story:
            # What is new to one article is not new to the story.
            traits[:, INTRODUCES_KEYWORDS] = 0
        return traits

    def _other_adjustments(self) -> dict[str, Floats]:
        grid, w = self.grid, self.formula.w
        parts = {"other keywords": FORMULA["other keywords"] * grid.row_sums(w * ~self.formula.useful)}
        if self.is_story and not self.is_update:
            parts["opens its article"] = OPENS_ITS_ARTICLE * self.openings
        return parts

    def _as_opening(self, standing: Flags) -> Floats:
        """What a summary gains by starting with each sentence."""
        scores = self.scale * self.grid.row_sums(self.formula.w * self.formula.useful) + self.adjustment
        if self.is_story and not self.is_update:
            # Some outlets open with background, so only the best of the openings gains in full.
            shortfall = scores[self.openings].max(initial=-np.inf) - scores
            return np.where(self.openings, np.maximum(OPENING_FIRST - shortfall, 1.0), 0.0)
        rows, gains = standing.nonzero()[0], np.zeros(self.grid.height)
        gains[rows[(-scores[rows]).argsort(kind="stable")[:KEY_SENTENCES]]] = KEY_SENTENCE_FIRST
        gains[self.openings] = KEY_SENTENCE_FIRST if self.is_story else OPENING_FIRST
        return gains


class Fit:
    """How the candidates go into one budget."""

    def __init__(self, candidates: Candidates, budget: Budget) -> None:
        layout, unit = candidates.grid.layout, budget.unit
        self.budget, self.room = budget, budget.room(candidates.sentence_count)
        self.spare = min(SPARE.get(unit, 0), self.room * LARGEST_SPARE_SHARE)
        self.costs: Floats
        """What `Budget.cost` would say of each sentence."""
        if unit == "characters":
            self.costs = layout[:, END] - layout[:, START] + 1.0
        else:
            self.costs = layout[:, WORDS].astype(float) if unit == "words" else np.ones(len(layout))
        fitting = candidates.allowed & (self.costs <= self.room)
        self.usable: Flags = fitting & fitting.take(candidates.needs)
        """The sentences that fit, as does any that they lean on."""
        self.adjustment = candidates.adjustment
        if budget.amount > LONG.get(unit, 100):
            self.adjustment = self.adjustment + WORD_IN_A_LONG_SUMMARY * layout[:, WORDS]


def _openings(grid: Grid, among: Flags) -> Flags:
    """The first of these sentences in each document."""
    rows = among.nonzero()[0].tolist()
    return marks(list({grid.document_of[row]: row for row in reversed(rows)}.values()), grid.height)


def _salience(grid: Grid) -> Floats:
    """w: the chance that a keyword belongs in a summary. It grows with each document that uses it."""
    salience = joined([document.salience for document in grid.documents]).astype(float)
    if len(grid.documents) == 1:
        return salience
    columns = grid.stem_columns()
    odds: Floats = (
        ODDS
        * totals(columns, salience, grid.width) ** BY_SALIENCE
        * totals(columns, None, grid.width) ** BY_DOCUMENTS_WITH_IT
        * len(grid.documents) ** BY_DOCUMENTS
    )
    return odds / (1 + odds)


def _allowed(grid: Grid, needs: Integers) -> Flags:
    """The sound sentences. A text with hardly any, such as notes or a list, makes do with what it has."""
    # What has been read is worse than any flaw.
    flaws = np.where(grid.unread, grid.layout[:, FLAW], len(Flaw))
    words = grid.layout[:, WORDS].astype(float)
    # numpy is ten times slower to compare with a member of an enum than with its value.
    too_few = SMALLEST_SOUND_SHARE * words.dot(flaws <= int(Flaw.FRAGMENT))
    allowed: Flags = flaws == int(Flaw.NONE)
    allowed &= allowed[needs]
    for worst in range(len(Flaw)):
        if words.dot(allowed) > too_few:
            break
        allowed = flaws <= worst
    # What is allowed only as a last resort has to stand alone.
    alone = (allowed & ~allowed[needs]).nonzero()[0]
    needs[alone] = alone
    return allowed
