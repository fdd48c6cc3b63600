"""A bounded count of the keywords, categories and outlets of some articles, which fades with time."""

import math
from collections.abc import Mapping
from operator import itemgetter

import msgspec

from profiles.item import Item
from profiles.rarity import Rarity

HOUR = 3600
DAY = 24 * HOUR
NEGLIGIBLE = 1e-4


def fading(age: float, half_life: float) -> float:
    return math.exp2(-max(age, 0) / half_life)


def heaviest(weights: Mapping[str, float], count: int) -> dict[str, float]:
    return dict(sorted(weights.items(), key=itemgetter(1), reverse=True)[:count])


class Tally(msgspec.Struct):
    half_life: float
    size: int
    """How many keywords, categories or outlets a trim keeps."""
    time: float = 0
    """When the weights were true. They are brought up to date about once a day, not at every change."""
    total: float = 0
    keywords: dict[str, float] = {}
    categories: dict[str, float] = {}
    outlets: dict[str, float] = {}

    def worth(self, now: float) -> float:
        """What a stored weight of 1 amounts to at that time."""
        return math.exp2(min(self.time - now, DAY) / self.half_life)

    def add(self, item: Item, amount: float, time: float) -> None:
        """The opposite amount, given with the same time, takes it back however much later that is."""
        if time > self.time + DAY:
            self._fade_to(time)
        amount *= math.exp2((time - self.time) / self.half_life)
        total = self.total + amount
        self.total = total if total > NEGLIGIBLE else 0
        _add(self.keywords, item.keywords, amount)
        _add(self.categories, {item.category: 1}, amount)
        _add(self.outlets, dict.fromkeys(item.outlets, 1), amount)

    def trim(self, rarity: Rarity, slack: float) -> None:
        """Waiting until a list is `slack` times its size gives a new word the time to earn its place."""
        for weights, telling in ((self.keywords, rarity), (self.categories, {}), (self.outlets, {})):
            if len(weights) > slack * self.size:
                worth = {key: weight * telling.get(key, 1) for key, weight in weights.items()}
                for key in sorted(worth, key=worth.__getitem__, reverse=True)[self.size :]:
                    del weights[key]

    def _fade_to(self, time: float) -> None:
        left, self.time = self.worth(time), time
        self.total *= left
        self.keywords, self.categories, self.outlets = (
            {key: weight * left for key, weight in weights.items() if weight * left > NEGLIGIBLE}
            for weights in (self.keywords, self.categories, self.outlets)
        )


def _add(weights: dict[str, float], more: Mapping[str, float], amount: float) -> None:
    for key, share in more.items():
        if (weight := weights.get(key, 0) + amount * share) > NEGLIGIBLE:
            weights[key] = weight
        else:
            weights.pop(key, None)
