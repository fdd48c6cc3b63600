"""Keeping long-lived processes small."""

import ctypes
import sys
from functools import cache

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """With a heap for each thread, every one of them grows to the largest job that its thread has done."""
    if glibc := _glibc():
        glibc.mallopt(M_ARENA_MAX, 1)


def return_free_memory() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None
