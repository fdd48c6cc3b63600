"""Keeping long-lived processes small."""

import ctypes
import os
import sys
from functools import cache

M_ARENA_MAX = -8


def be_frugal() -> None:
    """Call this before importing numpy or starting a thread."""
    # The processes are the parallelism, so threads for linear algebra would only cost memory.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # With a heap for each thread, every one of them grows to the largest job that its thread has done.
    if glibc := _glibc():
        glibc.mallopt(M_ARENA_MAX, 1)


def return_free_memory() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None
