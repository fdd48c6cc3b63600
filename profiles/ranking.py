"""The order of a reader's page."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from profiles.item import Item
from profiles.profile import Profile

DAY = 86400


class Candidates:
    """The items that can be ranked. It never changes, so threads can share it."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.items = list(items)
        self.rows = {item.key: row for row, item in enumerate(self.items)}

    def changed(self, put: Iterable[Item], drop: Iterable[int]) -> "Candidates":
        """A copy with these items added or replaced, and those keys gone."""
        dropped = set(drop)
        kept = {item.key: item for item in self.items if item.key not in dropped}
        return Candidates((kept | {item.key: item for item in put}).values())


def rank(candidates: Candidates, profile: Profile, allowed: NDArray[np.bool_], now: float) -> list[int]:
    """The keys of the allowed rows, best first."""

    def score(item: Item) -> float:
        interest = sum(profile.keywords.get(stem, 0) * weight for stem, weight in item.keywords.items())
        return interest - (now - item.published) / DAY

    items = (item for item, shown in zip(candidates.items, allowed, strict=True) if shown)
    return [item.key for item in sorted(items, key=score, reverse=True)]
