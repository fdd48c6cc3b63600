"""Finding the few recent articles that are worth comparing with one, without looking at the rest."""

from collections import Counter
from itertools import chain

TERMS_LISTED = 40
LATEST_A_TERM = 30
NEIGHBOURS = 8
FEWEST_SHARED = 3


class Neighbours:
    """Articles are listed under their most telling terms."""

    def __init__(self) -> None:
        self._listed: dict[int, list[int]] = {}
        self._terms: dict[int, list[int]] = {}

    def add(self, key: int, terms: list[int]) -> None:
        self._terms[key] = terms
        for term in terms:
            self._listed.setdefault(term, []).append(key)

    def remove(self, key: int) -> None:
        for term in self._terms.pop(key):
            self._listed[term].remove(key)
            if not self._listed[term]:
                del self._listed[term]

    def of(self, key: int) -> list[int]:
        met = Counter(chain.from_iterable(self._listed[term][-LATEST_A_TERM:] for term in self._terms[key]))
        return [other for other, shared in met.most_common(NEIGHBOURS + 1) if shared >= FEWEST_SHARED]
