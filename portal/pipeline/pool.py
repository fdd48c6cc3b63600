"""The processes that extract. They are started as work arrives, and give their memory back when it ends."""

import gc
import time
from functools import cache
from importlib import import_module

from django.conf import settings

from ingest.models import Article, Stage
from portal.pipeline.jobs import report_failure
from portal.pipeline.lanes import Lane
from portal.pipeline.processes import Child, Restarts, usable_cores
from portal.pipeline.runaways import RECYCLE_AT_BYTES, memory_used, within_limits
from portal.pipeline.steps import EXTRACT

MOST_BY_DEFAULT = 4
# Starting a process costs about as much as extracting this many pages.
BACKLOG_FOR_ALL = 80
IDLE_SECONDS = 60


def pool_size() -> int:
    return int(settings.PROCESSES) or min(usable_cores(), MOST_BY_DEFAULT)


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._children: list[Child] = []
        self._restarts = Restarts()

    def tend(self) -> bool:
        """Replaces the dead, and adds what the backlog calls for. Returns whether there is one."""
        for child in [child for child in self._children if child.has_ended()]:
            self._children.remove(child)
            self._restarts.note_end_of(child)
        coming = Article.objects.filter(stage__lte=Stage.EXTRACT).exists()
        behind = coming and EXTRACT.waiting().order_by()[:BACKLOG_FOR_ALL].count() == BACKLOG_FOR_ALL
        while self._restarts.allowed() and len(self._children) < (self._size if behind else int(coming)):
            self._children.append(Child(f"{__name__}:extract_until_idle"))
        return coming

    def stop(self) -> None:
        Child.stop(self._children)


@cache
def extraction_lane() -> Lane:
    """Loads the extractor first, so that the wait counts against no article's time or tries."""
    import_module("ingest.extraction")
    import_module("ingest.articles")
    gc.freeze()
    return Lane([EXTRACT], guard=within_limits)


def extract_until_idle() -> None:
    lane = extraction_lane()
    while lane.pace.idle_seconds() < IDLE_SECONDS and memory_used() < RECYCLE_AT_BYTES:
        try:
            lane.work(patience=1)
        except Exception as error:
            report_failure("Looking for pages to extract", error)
            time.sleep(1)
