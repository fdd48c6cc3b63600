"""Finding the few recent articles that are worth comparing with one, without looking at the rest."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

TERMS_LISTED = 40
LATEST_A_TERM = 30
NEIGHBOURS = 8
FEWEST_SHARED = 3

Terms = NDArray[np.uint32]


class Neighbours:
    """Articles are listed under their most telling terms.

    The listing is two arrays, ordered by term and then by arrival: lists would take ten times the room.
    """

    def __init__(self) -> None:
        self._terms_of: dict[int, Terms] = {}
        self._terms: Terms = np.empty(0, np.uint32)
        self._keys = np.empty(0, np.int64)
        self._added: dict[int, Terms] = {}
        self._removed: list[int] = []

    def add(self, key: int, terms: Terms) -> None:
        self._terms_of[key] = self._added[key] = terms

    def remove(self, key: int) -> None:
        del self._terms_of[key]
        if self._added.pop(key, None) is None:
            self._removed.append(key)

    def of(self, key: int) -> list[int]:
        if self._added or self._removed:
            self._relist()
        terms = self._terms_of[key]
        ends = self._terms.searchsorted(terms, "right")
        starts = np.maximum(self._terms.searchsorted(terms), ends - LATEST_A_TERM)
        places = starts[:, None] + np.arange(LATEST_A_TERM)
        met = Counter(self._keys[places[places < ends[:, None]]].tolist())
        return [other for other, shared in met.most_common(NEIGHBOURS + 1) if shared >= FEWEST_SHARED]

    def _relist(self) -> None:
        kept = ~np.isin(self._keys, self._removed)
        terms = np.concatenate([self._terms[kept], *self._added.values()])
        added = np.fromiter(self._added, np.int64).repeat([len(each) for each in self._added.values()])
        # Nearly all are in order already, which this sort is quick to notice.
        order = terms.argsort(kind="stable")
        self._terms, self._keys = terms[order], np.concatenate([self._keys[kept], added])[order]
        self._added, self._removed = {}, []
