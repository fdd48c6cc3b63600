"""Choosing sentences that go together: the best few at a time, found by trying every combination."""

from itertools import combinations

import numpy as np

from summarizer.arrays import Flags, Floats, Integers
from summarizer.brief import Brief
from summarizer.formula import Factors
from summarizer.methods.nutgraf_scores import Candidates

SHORTLIST, AT_A_TIME = 10, 3
MOST_ROUNDS = 60
SPARE = {"words": 15, "characters": 90}
LARGEST_SPARE_SHARE = 0.25
"""Room that is left when no more than this, rather than filled with a scrap."""
SAME_SENTENCE = 0.6
"""The share of a sentence's keywords from which it only repeats what has been said."""
OPENS_WELL, HAS_A_LIKE = 3.0, 6.0
PULL, FOCUS = 12.0, 1.5
PULL_BEFORE_ON_AFTER = np.array([0.3, 1, 0.5])
SURE_EVIDENCE, NEARLY_THE_MOST = 0.75, 0.7
NEVER = -1e9

GROUPS = [group for size in range(1, AT_A_TIME + 1) for group in combinations(range(SHORTLIST), size)]
MEMBERS = np.array([[place in group for group in GROUPS] for place in range(SHORTLIST)], float)
"""A row for each place on the shortlist, and a column for each group that can be made from it."""
FIRST_MEMBER = MEMBERS.argmax(axis=0)
ONE, OTHER = np.triu_indices(SHORTLIST, 1)
PAIRS = MEMBERS[ONE] * MEMBERS[OTHER]


class Choice:
    """One reader's summary, while it is being put together."""

    def __init__(self, candidates: Candidates, factors: Factors, brief: Brief) -> None:
        self.candidates, self.grid = candidates, candidates.grid
        self.worth = candidates.scores(factors, brief.weights)
        self.liked = np.zeros(self.grid.height, bool)
        """The sentences that best answer what the reader surely cares about."""
        if factors.personal:
            self._follow_interests(factors)
        self.costs = candidates.costs(brief.budget.unit)
        self.room = brief.budget.room(candidates.sentence_count)
        self.spare = min(SPARE.get(brief.budget.unit, 0), self.room * LARGEST_SPARE_SHARE)
        self.chosen: list[int] = []

    def rows(self) -> list[int]:
        """Those chosen, for `selection.take`. If none fits, the one to cut short."""
        candidates, gains = self.candidates, self.worth
        available = candidates.allowed & (self.costs <= self.room)
        for _ in range(MOST_ROUNDS):
            if not (shortlist := self._shortlist(gains, available)):
                break
            self._add_best_group(shortlist, gains)
            if self.room <= self.spare:
                break
            said = self.grid.marks(np.concatenate([self.grid.row(row) for row in self.chosen]))
            gains = self.worth - self.grid.row_sums(said * candidates.repetition)
            opening = min(self.chosen)
            gains[:opening] -= OPENS_WELL * ~candidates.key[:opening]
            available &= (self.costs <= self.room) & ~self.repeats(said)
        else:
            # In a summary this long the finer points are lost, and each round costs as much as the text.
            rest = np.flatnonzero(available & (candidates.needs == np.arange(len(gains))))
            self.chosen += rest[np.argsort(-gains[rest], kind="stable")].tolist()
        if self.chosen or not candidates.allowed.any():
            return self.chosen
        return [int(np.where(candidates.key, self.worth, -np.inf).argmax())]

    def repeats(self, said: Flags) -> Flags:
        return self.grid.row_sums(said) >= SAME_SENTENCE * self.candidates.sizes

    def _follow_interests(self, factors: Factors) -> None:
        """Share a fixed pull among the sentences with liked keywords, and those next to them.

        So one liked passage is sure to be heard, while likes that are all over the text change little.
        """
        allowed = self.candidates.allowed
        by_keyword = factors.evidence * np.maximum(factors.k4, 0) * self.candidates.formula.personal_w
        interest = (self.grid.row_sums(by_keyword) * allowed) ** FOCUS
        self.worth += np.convolve(interest, PULL_BEFORE_ON_AFTER)[1:-1] * (PULL / (interest.sum() + 1))
        sure = self.grid.row_sums(by_keyword * (factors.evidence >= SURE_EVIDENCE)) * allowed
        self.liked = sure > NEARLY_THE_MOST * sure.max()

    def _shortlist(self, gains: Floats, available: Flags) -> list[int]:
        """The most promising sentences with those that they lean on, in reading order."""
        needs, present = self.candidates.needs, available
        if self.chosen:
            present = available.copy()
            present[self.chosen] = True
        rows = (available & present[needs]).nonzero()[0]
        ranked = rows[(-gains[rows]).argsort(kind="stable")]
        wanted = ranked[:SHORTLIST].tolist()
        if not self.chosen:
            wanted[:0] = (
                ranked[self.candidates.key[ranked]][:3].tolist() + ranked[self.liked[ranked]][:2].tolist()
            )
        shortlist: set[int] = set()
        for row in wanted:
            needed = needs.item(row)
            longer = shortlist | ({row} if needed in self.chosen else {row, needed})
            if len(longer) <= SHORTLIST:
                shortlist = longer
        return sorted(shortlist)

    def _add_best_group(self, shortlist: list[int], gains: Floats) -> None:
        rows = np.array(shortlist + shortlist[:1] * (SHORTLIST - len(shortlist)))
        alone = np.array((gains[rows], self.costs[rows], self.liked[rows]), float)
        alone[1, len(shortlist) :] = self.room + 1
        together = self._clashes(rows)
        for place, needed in enumerate(self.candidates.needs[shortlist].tolist()):
            if needed != shortlist[place] and needed not in self.chosen:
                alone[0, place] += NEVER
                together[shortlist.index(needed), place] -= NEVER
        values, costs, likes = alone @ MEMBERS
        values += together[ONE, OTHER] @ PAIRS
        if not self.chosen:
            values += OPENS_WELL * self.candidates.key[rows][FIRST_MEMBER] + HAS_A_LIKE * (likes > 0)
        values[costs > self.room] = -np.inf
        best = values.argmax()
        self.chosen += [shortlist[place] for place in GROUPS[best]]
        self.room -= int(costs[best])

    def _clashes(self, rows: Integers) -> Floats:
        """For each two sentences, what is lost by having both."""
        has = np.zeros((len(rows), self.grid.width))
        for place, row in enumerate(rows.tolist()):
            has[place].put(self.grid.row(row), 1)
        sizes = self.candidates.sizes[rows]
        same = has @ has.T >= SAME_SENTENCE * np.minimum(sizes, sizes[:, None])
        return np.where(same, NEVER, -((has * self.candidates.repetition) @ has.T))
