"""The life of one process of the pool."""

import gc
import time
from functools import cache
from importlib import import_module

from portal.pipeline.backlog import waiting_articles
from portal.pipeline.batches import GROUPED_AT_ONCE, extract_batch, group_batch
from portal.pipeline.jobs import reporting_failure
from portal.pipeline.lanes import Pace
from portal.pipeline.memory import return_free_memory
from portal.pipeline.pool import BACKLOG_FOR_ALL
from portal.pipeline.runaways import RECYCLE_AT_BYTES, memory_used, within_limits

IDLE_SECONDS = 5
# Each batch has a fixed cost here, and another in each web process, which some reader's page waits for.
GATHER_SECONDS = 3
# Grouping remembers the recent articles, and a new process would have to read them all again.
GROUPING_BYTES = 200_000_000


def extract_and_group() -> None:
    """The first process. It does not end when idle, because of what grouping remembers."""
    pace, grouped_at = Pace(), time.monotonic()
    while memory_used() < RECYCLE_AT_BYTES + GROUPING_BYTES:
        with reporting_failure("A batch of articles", pause=1):
            waiting = waiting_articles()
            may_gather = time.monotonic() < grouped_at + GATHER_SECONDS
            could_be_fuller = waiting.to_fetch + waiting.to_extract and waiting.to_group < GROUPED_AT_ONCE
            if waiting.to_group and not (may_gather and could_be_fuller) and group_batch():
                grouped_at = time.monotonic()
                return_free_memory()
            elif not (waiting.to_extract and extract_within_limits()):
                if waiting.to_fetch:
                    _load_extractor()
                    import_module("stories.membership")
                time.sleep(pace.pause())
                continue
            pace.worked()


def extract_until_idle() -> None:
    """Any further process. It gives its memory back when the backlog ends."""
    pace = Pace()
    while pace.idle_seconds() < IDLE_SECONDS and memory_used() < RECYCLE_AT_BYTES:
        with reporting_failure("A batch of articles", pause=1):
            waiting = waiting_articles()
            if waiting.to_fetch >= BACKLOG_FOR_ALL:
                _load_extractor()
            if waiting.to_extract and extract_within_limits():
                pace.worked()
            else:
                time.sleep(pace.pause())


def extract_within_limits() -> int:
    _load_extractor()
    with within_limits():
        return extract_batch()


@cache
def _load_extractor() -> None:
    """While pages are awaited, if possible. The time never counts against an article's limit or tries."""
    import_module("ingest.extraction")
    import_module("ingest.articles")
    gc.freeze()
