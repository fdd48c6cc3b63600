"""A page can send the extractor away in time or memory. Only ending the process stops that."""

import faulthandler
import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import psutil

MOST_SECONDS = 30
MOST_BYTES = 1_000_000_000
RECYCLE_AT_BYTES = 300_000_000
STANDARD_ERROR = 2

log = logging.getLogger(__name__)


def memory_used() -> int:
    return psutil.Process().memory_info().rss


@contextmanager
def within_limits() -> Iterator[None]:
    _watch_memory(os.getpid())
    # This timer needs no interpreter lock, so it also ends a regular expression that never returns.
    faulthandler.dump_traceback_later(MOST_SECONDS, file=STANDARD_ERROR, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


@cache
def _watch_memory(pid: int) -> None:
    def watch() -> None:
        while memory_used() < MOST_BYTES:
            time.sleep(0.25)
        log.error("Process %d has outgrown %d MB, and ends.", pid, MOST_BYTES // 1_000_000)
        os._exit(1)

    threading.Thread(target=watch, name="memory", daemon=True).start()
