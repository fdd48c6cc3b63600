"""Choosing sentences that go together: the best few at a time, by weighing every combination."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import combinations
from math import inf

import numpy as np

from summarizer.arrays import Flags, Floats, marks
from summarizer.brief import Brief
from summarizer.methods.nutgraf_scores import Candidates

SHORTLIST, AT_A_TIME = 10, 3
MOST_ROUNDS = 60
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
        self.pairs = [list(combinations(group, 2)) for group in self.places]
        members = self.members > 0
        self.with_both = {
            (one, other): (members[one] & members[other]).nonzero()[0]
            for one, other in combinations(range(size), 2)
        }
        """For each two places, the groups that have both."""
        self.parted = members[:, None] > members
        """For each two places, the groups that have the first without the second."""


GROUPS = {size: Groups(size) for size in range(1, SHORTLIST + 1)}


class Choice:
    """One reader's summary, while it is being put together."""

    def __init__(self, candidates: Candidates, brief: Brief) -> None:
        self.candidates, self.grid = candidates, candidates.grid
        self.fit = fit = candidates.fit(brief.budget)
        self.room = float(fit.room)
        self.chosen: list[int] = []
        factors = candidates.formula.factors(brief)
        self.worth = candidates.scales(brief.weights) * self.grid.row_sums(factors.terms) + fit.adjustment
        self.liked: Flags | None = None
        """The sentences that best answer what the reader typed."""
        self.firmness = factors.likes / FEW_LIKES if factors.likes > FEW_LIKES else 1.0
        """The more likes the text answers, the more it takes to keep a place for what happened."""
        if factors.liking is not None:
            self._follow_interests(factors.liking, factors.certain)

    def rows(self) -> list[int]:
        """Those chosen, in reading order, starting with the document that says what happened."""
        candidates, chosen, document_of = self.candidates, self.chosen, self.grid.document_of
        gains, usable, costs = self.worth, self.fit.usable, self.fit.costs
        for _ in range(MOST_ROUNDS):
            if not (shortlist := self._shortlist(gains, usable)):
                break
            group = self._best_group(shortlist, gains)
            chosen += group
            for row in group:
                self.room -= costs.item(row)
            if self.room <= self.fit.spare:
                break
            usable = usable & (costs <= self.room)
            if not np.count_nonzero(usable):
                break
            usable &= ~candidates.overlaps.repeats_of(group, usable)
            gains = self.worth - candidates.overlaps.losses_after(chosen)
            # A sentence from just before the first one would become the summary's opening.
            first = chosen[0]
            before = slice(bisect_left(document_of, document_of[first]), first)
            gains[before] += self.firmness * (candidates.as_opening[before] - candidates.as_opening[first])
        else:
            self._add_in_order(gains, usable)
        if not candidates.is_story:
            return sorted(chosen)
        return sorted(chosen, key=lambda row: (document_of[row] != document_of[chosen[0]], row))

    def best_opening(self) -> int:
        return int(np.where(self.candidates.allowed, self.worth + self.candidates.as_opening, -inf).argmax())

    def _follow_interests(self, liking: Floats, certain: Sequence[int]) -> None:
        """Share a fixed pull among the sentences with liked keywords, and those next to them.

        So one liked passage is sure to be heard, while likes that are all over the text change little.
        """
        grid, allowed = self.grid, self.candidates.allowed
        interest = (grid.row_sums(liking) * allowed) ** FOCUS
        pull = PULL / self.firmness / (np.add.reduce(interest) + FAINT)
        self.worth += pull * np.correlate(interest, PULL_OF_NEIGHBOURS, "full")[1:-1]
        if certain:
            answers = grid.row_sums(liking * marks(certain, grid.width)) * allowed
            self.liked = answers > NEARLY_THE_MOST * answers.max()

    def _shortlist(self, gains: Floats, usable: Flags) -> list[int]:
        """The most promising sentences with those that they lean on. A group opens with its earliest."""
        candidates, needs, chosen = self.candidates, self.candidates.needs, self.chosen
        if chosen:
            present = usable.copy()
            present[chosen] = True
            usable = usable & present.take(needs)
        ranked = (-gains).argsort(kind="stable")
        ranked = ranked[usable[ranked]]
        wanted = ranked[:SHORTLIST].tolist()
        if not chosen:
            if self.liked is not None:
                wanted[:0] = ranked[self.liked[ranked]].tolist()[:2]
            wanted[:0] = ranked[candidates.key[ranked]].tolist()[:3]
        shortlist: set[int] = set()
        for row in wanted:
            needed = needs[row]
            if needed == row or needed in chosen:
                shortlist.add(row)
            elif len(shortlist) + 2 <= SHORTLIST:
                shortlist.update((row, needed))
            if len(shortlist) == SHORTLIST:
                break
        if candidates.is_story:
            # Any of a story's documents can be put first.
            return sorted(sorted(shortlist), key=candidates.as_opening.item, reverse=True)
        return sorted(shortlist)

    def _best_group(self, shortlist: list[int], gains: Floats) -> list[int]:
        """What sentences do to each other only lowers a value, so it is looked into for the leader alone."""
        groups, values = GROUPS[len(shortlist)], self._values_apart(shortlist, gains)
        needs, loss_of, compared = self.candidates.needs, self.candidates.overlaps.loss, set()

        def is_lowered(leader: int, group: list[int]) -> bool:
            for row in group:
                if needs[row] not in group and needs[row] not in self.chosen:
                    np.putmask(values, groups.parted[shortlist.index(row), shortlist.index(needs[row])], -inf)
                    return True
            for pair in groups.pairs[leader]:
                if pair not in compared:
                    compared.add(pair)
                    if loss := loss_of(shortlist[pair[0]], shortlist[pair[1]]):
                        values[groups.with_both[pair]] -= loss
                        return True
            return False

        while True:
            leader = int(values.argmax())
            group = [shortlist[place] for place in groups.places[leader]]
            if not is_lowered(leader, group):
                return group

    def _values_apart(self, shortlist: list[int], gains: Floats) -> Floats:
        """What each group would be worth if its sentences had nothing to do with each other."""
        groups, rows = GROUPS[len(shortlist)], np.array(shortlist)
        values: Floats = gains[rows].dot(groups.members)
        if not self.chosen:
            values += self.firmness * self.candidates.as_opening[rows][groups.first]
            if self.liked is not None:
                values[self.liked[rows].dot(groups.members) > 0] += self.firmness * HAS_A_LIKE
        return np.where(self.fit.costs[rows].dot(groups.members) > self.room, -inf, values)

    def _add_in_order(self, gains: Floats, usable: Flags) -> None:
        """In a very long summary the finer points are lost, and a round costs as much as the whole text."""
        needs, costs = self.candidates.needs, self.fit.costs.tolist()
        chosen, said = set(self.chosen), set[bytes]()
        # Those that lean on another go last, when it is known whether that one is in.
        for row in sorted(usable.nonzero()[0].tolist(), key=lambda row: (needs[row] != row, -gains[row])):
            needed, keywords = needs[row], self.grid.row(row).tobytes()
            if costs[row] <= self.room and keywords not in said and (needed == row or needed in chosen):
                chosen.add(row)
                self.chosen.append(row)
                said.add(keywords)
                self.room -= costs[row]
