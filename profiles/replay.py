"""A site's learning and ranking held in memory, to be fed a log. It is also how a site refits its weights."""

import math
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import replace

from profiles.candidates import Candidates
from profiles.choices import Choices
from profiles.groups import FEWEST_READS, form_groups
from profiles.interests import Interests, interests_of
from profiles.item import Item
from profiles.lessons import OPENINGS, Deed, Deeds, Signal, with_deed
from profiles.matrix import Values
from profiles.popularity import FEWEST_READERS, Attention
from profiles.profile import Profile
from profiles.ranking import Common, Field
from profiles.rarity import ARTICLES_SAMPLED, rarity_among
from profiles.refit import FEWEST_PAGES, contrasts, refit
from profiles.themes import Themes, themes_among

MOST_PAGES_FITTED = 3000
SAMPLE_ONE_PAGE_IN = 5
"""Once there are enough pages to fit on. Ranking a page costs more than learning from it."""
GROWTH, GROUPS_GROWTH = 1.15, 1.5
"""A site's chores run by the clock. Here they run whenever their input has grown by this factor."""


@dataclass(slots=True)
class Reader:
    profile: Profile = field(default_factory=Profile)
    deeds: dict[int, Deeds] = field(default_factory=dict)


class Replay:
    def __init__(self, alone: bool = False) -> None:
        """With `alone`, nothing is drawn from other readers."""
        self.alone = alone
        self.items: dict[int, Item] = {}
        self.readers: dict[object, Reader] = defaultdict(Reader)
        self.common = Common()
        self._examples: deque[tuple[object, Values]] = deque(maxlen=MOST_PAGES_FITTED)
        self._recent: deque[Item] = deque(maxlen=ARTICLES_SAMPLED)
        self._pages = self._deeds = 0
        self._done_at: dict[str, int] = defaultdict(int)

    def publish(self, item: Item) -> None:
        self.items[item.key] = item
        self._recent.append(item)

    def record(self, name: object, key: int, signal: Signal, deed: Deed) -> None:
        reader = self.readers[name]
        before = reader.deeds.get(key, {})
        after = reader.deeds[key] = with_deed(before, signal, deed)
        if after == before:
            return
        self._count_words()
        reader.profile.learn(self.items[key], before, after, self.common.rarity)
        self._deeds += 1
        opened = signal in OPENINGS and before.keys().isdisjoint(OPENINGS)
        if not self.alone and (opened or not before):
            attention = self.common.attention
            attention[key] = attention.get(key, Attention()).plus(deed.time, opened, first_sight=not before)

    def page(self, name: object, shown: Sequence[int], reads: Mapping[int, Deed], now: float) -> None:
        """The reader saw these and read those."""
        opened = np.array([key in reads for key in shown], bool)
        if not self.alone and opened.any() and not opened.all():
            self._pages += 1
            if len(self._examples) < MOST_PAGES_FITTED or self._pages % SAMPLE_ONE_PAGE_IN == 0:
                signals = self._field(shown, now).signals(self._interests(name, now), Choices())
                self._examples.append((name, contrasts(signals, opened)))
        for key, deed in reads.items():
            self.record(name, key, Signal.READ, deed)
        for key in shown:
            self.record(name, key, Signal.SKIP, Deed(now))

    def scores(self, name: object, shown: Sequence[int], now: float) -> list[float]:
        """Asking teaches nothing."""
        if self._pages >= FEWEST_PAGES and self._due("weights", self._pages):
            self.common = replace(self.common, weights=self.fitted_weights())
        distinct = list(dict.fromkeys(shown))
        total = self._field(distinct, now).scores(self._interests(name, now), Choices()).total
        by_key = dict(zip(distinct, total.tolist(), strict=True))
        return [by_key[key] for key in shown]

    def fitted_weights(self) -> dict[str, float]:
        if len({name for name, _ in self._examples}) < FEWEST_READERS:
            return {}
        return refit([pairs for _, pairs in self._examples])

    def _interests(self, name: object, now: float) -> Interests:
        return interests_of(self.readers[name].profile, now, self.common.rarity, self.common.themes)

    def _field(self, shown: Sequence[int], now: float) -> Field:
        self._count_words()
        if not self.alone and self._due("groups", self._deeds, GROUPS_GROWTH):
            profiles = (reader.profile for reader in self.readers.values())
            known = (each for each in profiles if each.lasting.total >= FEWEST_READS)
            groups = form_groups(interests_of(each, now, self.common.rarity, Themes()) for each in known)
            self.common = replace(self.common, groups=groups)
        return Field(Candidates(self.items[key] for key in shown), self.common, now)

    def _count_words(self) -> None:
        if self._due("words", len(self.items), at_least_every=ARTICLES_SAMPLED // 2):
            rarity = rarity_among(self._recent)
            self.common = replace(self.common, rarity=rarity, themes=themes_among(self._recent, rarity))

    def _due(self, chore: str, size: int, growth: float = GROWTH, at_least_every: float = math.inf) -> bool:
        if due := size > min(growth * self._done_at[chore], self._done_at[chore] + at_least_every):
            self._done_at[chore] = size
        return due
