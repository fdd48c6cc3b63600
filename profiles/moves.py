"""Categories that editors have renamed or merged, which profiles know by name.

Rewriting every profile would lock the database for as long as that takes. So the site keeps a list of the
moves, and a profile follows those that it has missed whenever it is read.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class MoveKind(StrEnum):
    RENAME = "rename"
    MERGE = "merge"
    """The old name's entries stay too, so that an editor's undo finds them."""
    UNMERGE = "unmerge"


class Move(NamedTuple):
    kind: MoveKind
    old: str
    new: str

    def carry(self, weights: dict[str, float]) -> None:
        if self.kind != MoveKind.UNMERGE and (weight := weights.get(self.old)):
            weights[self.new] = weights.get(self.new, 0) + weight
            if self.kind == MoveKind.RENAME:
                del weights[self.old]


def name_after(moves: Iterable[Move], name: str) -> str:
    """What the category that once had this name is called, or is part of."""
    trail = [name]
    for kind, old, new in moves:
        if kind == MoveKind.UNMERGE:
            trail = trail[: trail.index(old) + 1] if old in trail else trail
        elif trail[-1] == old:
            trail.append(new)
    return trail[-1]
