"""Keeping the recent articles in stories as more arrive."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import batched, count
from typing import NamedTuple

from stories.grouping.fingerprints import Arrival, Fingerprint, fingerprint
from stories.grouping.likeness import TermCounts, is_copy, likenesses
from stories.grouping.neighbours import TERMS_LISTED, Neighbours
from stories.grouping.partition import inherited_ids, partition

MOST_HELD = 12_000
BATCH = 200
COMPARED_AT_ONCE = 400
MOST_COMPARED_A_STORY = 150
LIKENESS_OF_A_COPY = 0.45


class Placement(NamedTuple):
    story: int
    """Below zero for a story that has just been started."""
    copy_of: int | None = None
    pinned: bool = False


class Grouper:
    """Clusters afresh the stories around each arrival, so those that converge merge, and drifting ones split.

    The work for an article depends on the size of the stories near it, and not on how many are held.
    """

    def __init__(self) -> None:
        self.placements: dict[int, Placement] = {}
        self.members: dict[int, set[int]] = defaultdict(set)
        self._articles: dict[int, Fingerprint] = {}
        self._counts = TermCounts()
        self._neighbours = Neighbours()
        self._new_stories = count(-1, -1)
        self._arrived = 0
        self._review_at: dict[int, list[int]] = defaultdict(list)

    def hold(self, articles: Mapping[int, Fingerprint]) -> None:
        """Each starts as a story of its own, unless it is a revision of one that is held."""
        for key, article in articles.items():
            placement = self.placements.get(key) or Placement(next(self._new_stories))
            self.drop(key)
            self._articles[key] = article
            self._counts.add(article)
            self.place(key, placement)
        for key, article in articles.items():
            self._neighbours.add(key, self._counts.telling_terms(article, TERMS_LISTED))

    def drop(self, key: int) -> None:
        if key in self._articles:
            self._counts.remove(self._articles.pop(key))
            self._neighbours.remove(key)
            self._leave(key)

    def place(self, key: int, placement: Placement) -> None:
        if key in self.placements:
            self._leave(key)
        self.placements[key] = placement
        self.members[placement.story].add(key)

    def regroup(self, arrived: Iterable[int]) -> dict[int, Placement]:
        """Finds stories for those held articles. Returns the former place of all that were looked at."""
        seeds = list(arrived)
        seeds += self._due_for_review(seeds)
        before: dict[int, Placement] = {}
        near: set[int] = set()
        for number, seed in enumerate(seeds, start=1):
            near |= self._around(seed)
            if len(near) >= COMPARED_AT_ONCE or number == len(seeds):
                before = {key: self.placements[key] for key in near} | before
                self._recluster(sorted(near))
                near = set()
        return before

    def _due_for_review(self, arrived: list[int]) -> list[int]:
        """An article is looked at again once there is twice as much to judge the rarity of its words by."""
        due = []
        for key in arrived:
            self._arrived += 1
            due += self._review_at.pop(self._arrived, [])
            self._review_at[self._arrived + len(self._articles)].append(key)
        return [key for key in due if key in self._articles]

    def _around(self, seed: int) -> set[int]:
        near = {seed, *self._neighbours.of(seed)}
        for story in {self.placements[key].story for key in near}:
            members = sorted(self.members[story])
            near.update(members[-MOST_COMPARED_A_STORY:])
        return near

    def _recluster(self, keys: list[int]) -> None:
        articles = [self._articles[key] for key in keys]
        stories = [self.placements[key].story for key in keys]
        pinned = [self.placements[key].pinned for key in keys]
        likeness = likenesses(articles, self._counts)
        clusters = partition(likeness, stories, pinned)
        heirs = inherited_ids(clusters, stories, pinned)
        for number, cluster in enumerate(clusters):
            story = heirs.get(number) or next(self._new_stories)
            originals: list[int] = []
            for index in sorted(cluster, key=lambda index: articles[index].published or 0):
                alike = (each for each in originals if likeness[index, each] > LIKENESS_OF_A_COPY)
                copied = next(
                    (keys[each] for each in alike if is_copy(articles[index], articles[each])), None
                )
                was = self.placements[keys[index]]
                if was.copy_of and was.copy_of not in self._articles and was.story == story:
                    copied = was.copy_of  # its original is too old to be held
                elif copied is None:
                    originals.append(index)
                self.place(keys[index], Placement(story, copied, pinned[index]))

    def _leave(self, key: int) -> None:
        story = self.placements.pop(key).story
        self.members[story].remove(key)
        if not self.members[story]:
            del self.members[story]


def group(arrivals: Iterable[Arrival]) -> list[int]:
    """Each article's story once all have arrived. Stories are numbered from 1 in order of appearance."""
    grouper, waiting = Grouper(), enumerate(map(fingerprint, arrivals))
    stories: dict[int, int] = {}
    for batch in map(dict, batched(waiting, BATCH)):
        for key in batch:
            grouper.drop(key - MOST_HELD)
        grouper.hold(batch)
        stories.update((key, grouper.placements[key].story) for key in grouper.regroup(batch))
    numbers: dict[int, int] = {}
    return [numbers.setdefault(stories[key], len(numbers) + 1) for key in range(len(stories))]
