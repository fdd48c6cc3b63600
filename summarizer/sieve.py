"""Finding a reader's few keywords among a text's many, without looking each of them up.

A stem's slot comes from its hash, so it holds only within one process.
"""

from collections.abc import Collection

import numpy as np

from summarizer.arrays import Integers, marks

SLOTS = 1 << 13


def slots_of(stems: Collection[str]) -> Integers:
    return (np.fromiter(map(hash, stems), np.int64, len(stems)) & SLOTS - 1).astype(np.uint16)


class Sieve:
    def __init__(self, stems: Collection[str]) -> None:
        self._is_taken = marks(slots_of(stems), SLOTS)

    def catch(self, slots: Integers) -> list[int]:
        """The indexes of all that are among the sieve's stems, and of a few that are not."""
        caught: list[int] = self._is_taken.take(slots).nonzero()[0].tolist()
        return caught
