"""Choosing sentences that go together: the best few at a time, found by trying every combination."""

from itertools import combinations

import numpy as np

from summarizer.arrays import Flags, Floats
from summarizer.brief import Brief
from summarizer.formula import Factors
from summarizer.methods.nutgraf_overlaps import NEVER
from summarizer.methods.nutgraf_scores import Candidates

SHORTLIST, AT_A_TIME = 10, 3
MOST_ROUNDS = 60
SPARE = {"words": 18, "characters": 110}
LARGEST_SPARE_SHARE = 0.3
"""Room that is left when no more than this, rather than filled with a scrap."""
LONG = {"words": 100, "characters": 600}
WORD_IN_A_LONG_SUMMARY = 0.03
"""With room to spare, a full sentence is better than two terse ones."""
PULL, FOCUS = 14.0, 1.5
FAINT = 0.2
"""The interest that gets half of the pull."""
PULL_OF_NEIGHBOURS = np.array([0.5, 1, 0.3])
"""How much of the previous sentence's pull, its own, and the next one's a sentence gets."""
HAS_A_LIKE = 6.0
"""More than any opening gains, so that a typed like wins when both do not fit."""
FEW_LIKES = 7.0
"""The sum of k4 up to which likes are followed in full: about two typed words."""
NEARLY_THE_MOST = 0.7
"""A sentence answers a typed like if it has this share of the interest of the one that answers best."""


class Groups:
    """Every way to take a few sentences from a shortlist of some size."""

    def __init__(self, size: int) -> None:
        self.places = [group for count in range(AT_A_TIME) for group in combinations(range(size), count + 1)]
        self.first = np.array([group[0] for group in self.places])
        self.members = np.array([[place in group for group in self.places] for place in range(size)], float)
        """A row for each place on the shortlist, and a column for each group."""
        one, other = np.triu_indices(size, 1)
        self.pairs = self.members[one] * self.members[other]
        """Likewise, with a row for each two places."""
        self.cells = one * size + other
        """Where each two places meet in a square table."""
        self.parted = self.members[:, None] > self.members
        """For each two places, the groups that have the first without the second."""


GROUPS = {size: Groups(size) for size in range(1, SHORTLIST + 1)}


class Choice:
    """One reader's summary, while it is being put together."""

    def __init__(self, candidates: Candidates, factors: Factors, brief: Brief) -> None:
        self.candidates, self.grid = candidates, candidates.grid
        self.worth = candidates.scores(factors, brief.weights)
        self.liked: Flags | None = None
        """The sentences that best answer what the reader typed."""
        self.firmness = 1.0
        """The more likes the text answers, the more it takes to keep a place for what happened."""
        if len(factors.columns):
            self._follow_interests(factors)
        self.costs = candidates.costs(brief.budget.unit)
        self.room = brief.budget.room(candidates.sentence_count)
        self.spare = min(SPARE.get(brief.budget.unit, 0), self.room * LARGEST_SPARE_SHARE)
        if brief.budget.amount > LONG.get(brief.budget.unit, 100):
            self.worth += WORD_IN_A_LONG_SUMMARY * candidates.words
        self.chosen: list[int] = []

    def rows(self) -> list[int]:
        """Those chosen, in reading order, starting with the document that says what happened."""
        candidates, gains = self.candidates, self.worth
        available = candidates.allowed & (self.costs <= self.room)
        for _ in range(MOST_ROUNDS):
            if not (shortlist := self._shortlist(gains, available)):
                break
            group = self._best_group(shortlist, gains)
            self.chosen += group
            self.room -= int(sum(map(self.costs.item, group)))
            if self.room <= self.spare:
                break
            said = self.grid.keywords_in(self.chosen)
            gains = self.worth - self.grid.row_sums(said * candidates.overlaps.said_twice)
            # A sentence from just before the first one would become the summary's opening.
            first = self.chosen[0]
            before = slice(self.grid.document_of.searchsorted(self.grid.document_of[first]), first)
            gains[before] += self.firmness * (candidates.as_opening[before] - candidates.as_opening[first])
            available &= (self.costs <= self.room) & ~candidates.overlaps.repeats_of(group)
        else:
            self._add_in_order(gains, available)
        document_of = self.grid.document_of.item
        return sorted(self.chosen, key=lambda row: (document_of(row) != document_of(self.chosen[0]), row))

    def best_opening(self) -> int:
        return int(np.where(self.candidates.allowed, self.worth + self.candidates.as_opening, NEVER).argmax())

    def _follow_interests(self, factors: Factors) -> None:
        """Share a fixed pull among the sentences with liked keywords, and those next to them.

        So one liked passage is sure to be heard, while likes that are all over the text change little.
        """
        allowed, columns = self.candidates.allowed, factors.columns
        liking = np.zeros(self.grid.width)
        liking[columns] = factors.evidence * np.maximum(factors.k4, 0)
        self.firmness = max(1.0, float(liking.sum()) / FEW_LIKES)
        liking *= self.candidates.formula.personal_w
        interest = (self.grid.row_sums(liking) * allowed) ** FOCUS
        pull = PULL / self.firmness / (interest.sum() + FAINT)
        self.worth += pull * np.correlate(interest, PULL_OF_NEIGHBOURS, "full")[1:-1]
        if len(unsure := columns[factors.evidence < 1]) < len(columns):
            liking[unsure] = 0
            sure = self.grid.row_sums(liking) * allowed
            self.liked = sure > NEARLY_THE_MOST * sure.max()

    def _shortlist(self, gains: Floats, available: Flags) -> list[int]:
        """The most promising sentences with those that they lean on. A group opens with its earliest."""
        needs, chosen, present = self.candidates.needs, self.chosen, available
        if chosen:
            present = available.copy()
            present[chosen] = True
        ranked = (-gains).argsort(kind="stable")
        ranked = ranked[(available & present[needs])[ranked]]
        wanted = ranked[:SHORTLIST].tolist()
        if not chosen:
            if self.liked is not None:
                wanted[:0] = ranked[self.liked[ranked]][:2].tolist()
            wanted[:0] = ranked[self.candidates.key[ranked]][:3].tolist()
        shortlist: set[int] = set()
        for row in wanted:
            needed = needs.item(row)
            if needed == row or needed in chosen:
                shortlist.add(row)
            elif len(shortlist) + 2 <= SHORTLIST:
                shortlist.update((row, needed))
            if len(shortlist) == SHORTLIST:
                break
        if self.candidates.is_story:
            # Any of a story's documents can be put first.
            return sorted(shortlist, key=lambda row: (-self.candidates.as_opening.item(row), row))
        return sorted(shortlist)

    def _best_group(self, shortlist: list[int], gains: Floats) -> list[int]:
        candidates, groups, rows = self.candidates, GROUPS[len(shortlist)], np.array(shortlist)
        values = candidates.overlaps.among(rows).take(groups.cells).dot(groups.pairs)
        values += gains[rows].dot(groups.members)
        for place, needed in enumerate(candidates.needs[rows].tolist()):
            if needed != shortlist[place] and needed not in self.chosen:
                values[groups.parted[place, shortlist.index(needed)]] = -np.inf
        if not self.chosen:
            merits = candidates.as_opening[rows][groups.first]
            if self.liked is not None:
                merits += HAS_A_LIKE * (self.liked[rows].dot(groups.members) > 0)
            values += self.firmness * merits
        values[self.costs[rows].dot(groups.members) > self.room] = -np.inf
        return [shortlist[place] for place in groups.places[values.argmax()]]

    def _add_in_order(self, gains: Floats, available: Flags) -> None:
        """In a very long summary the finer points are lost, and a round costs as much as the whole text."""
        chosen, said = set(self.chosen), set[bytes]()
        ranked = (-gains).argsort(kind="stable")
        ranked = ranked[available[ranked]]
        # Those that lean on another go last, when it is known whether that one is in.
        for row in sorted(ranked.tolist(), key=lambda row: self.candidates.needs.item(row) != row):
            needed, keywords = self.candidates.needs.item(row), self.grid.row(row).tobytes()
            if self.costs[row] <= self.room and keywords not in said and (needed == row or needed in chosen):
                chosen.add(row)
                self.chosen.append(row)
                said.add(keywords)
                self.room -= int(self.costs[row])
