"""Names for the kinds of array in use, their stored form, and a few steps that numpy is slow at or lacks."""

from array import array
from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Packed = tuple[str, tuple[int, ...], bytes]


def narrowed(counts: Integers, most: int) -> Integers:
    """In the smallest type that holds from 0 to `most`."""
    return counts.astype(np.uint8 if most < 1 << 8 else np.uint16 if most < 1 << 16 else np.uint32)


def plain(values: NDArray[Any]) -> array[Any]:
    """As compact, and several times quicker to read one item at a time."""
    return array(values.dtype.char, values.tobytes())


def writable(values: Floats) -> Any:
    """The same memory, for quickly changing one item at a time."""
    return values.data


def pack(values: NDArray[Any]) -> Packed:
    return values.dtype.str, values.shape, values.tobytes()


def unpack(packed: Packed) -> NDArray[Any]:
    kind, shape, content = packed
    return np.ndarray(shape, kind, content)


def totals(groups: Integers, values: Floats | Integers | Flags | None, size: int) -> Floats:
    """The sum of the values in each of `size` groups; without values, each group's size."""
    return np.bincount(groups, values, size).astype(float, copy=False)


def joined(parts: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Without a copy if there is only one."""
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def numbered(items: Sequence[str], numbers: dict[str, int]) -> Integers:
    """Each item's number. One that is new to `numbers` is added, with the next that is free."""
    next_free = map(len, repeat(numbers))
    return np.fromiter(map(numbers.setdefault, items, next_free, strict=False), np.intp, len(items))


def marks(places: Integers | Sequence[int], size: int) -> Flags:
    marked = np.zeros(size, bool)
    marked.put(places, True)
    return marked


def distinct_pairs(rows: Integers, columns: Integers, width: int) -> tuple[Integers, Integers]:
    """Each (row, column) once, sorted."""
    bits = width.bit_length()
    cells = rows << bits | columns
    cells.sort()
    is_first = np.empty(len(cells), bool)
    is_first[:1], is_first[1:] = True, cells[1:] != cells[:-1]
    cells = cells.compress(is_first)
    return cells >> bits, cells & (1 << bits) - 1
