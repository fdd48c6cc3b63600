"""Keeping long-lived processes small."""

import ctypes
import sys
from functools import cache

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8


def tune_heap() -> None:
    if glibc := _glibc():
        # With a heap for each thread, every one of them grows to the largest job that its thread has done.
        glibc.mallopt(M_ARENA_MAX, 1)
        # Otherwise each page's memory goes back to the system, and is faulted in again for the next page.
        glibc.mallopt(M_TRIM_THRESHOLD, 4 << 20)
        glibc.mallopt(M_MMAP_THRESHOLD, 1 << 20)


def return_free_memory() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None
