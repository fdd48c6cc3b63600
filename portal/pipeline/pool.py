"""The processes that extract and group. They are started as work arrives."""

import math
import threading
import time

from django.conf import settings

from portal.pipeline.backlog import waiting_articles
from portal.pipeline.processes import Child, Restarts, can_fork, usable_cores

MOST_BY_DEFAULT = 4
# Starting a process costs about as much as extracting this many pages.
BACKLOG_FOR_ALL = 80
FIRST = "portal.pipeline.extractor:extract_and_group"
FURTHER = "portal.pipeline.extractor:extract_until_idle"


def pool_size(spare_cores: int = 0) -> int:
    return int(settings.PROCESSES) or min(max(usable_cores() - spare_cores, 1), MOST_BY_DEFAULT)


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._children: dict[int, Child] = {}
        self._restarts = Restarts()
        self._stopped_until = 0.0
        self._lock = threading.Lock()

    def fork_all(self) -> None:
        """For work that is known to be coming. Copies cost next to nothing, where they can be made."""
        if can_fork():
            for place in range(self._size):
                self._start(place, fork=True)

    def tend(self) -> bool:
        """Replaces the dead, and adds what the backlog calls for. Returns whether there is one."""
        waiting = waiting_articles()
        wanted = self._size if waiting.to_extract >= BACKLOG_FOR_ALL else int(any(waiting))
        with self._lock:
            for place in [place for place, child in self._children.items() if child.has_ended()]:
                self._restarts.note_end_of(self._children.pop(place))
            for place in range(wanted if time.monotonic() > self._stopped_until else 0):
                if place not in self._children and self._restarts.allowed():
                    self._start(place)
        return any(waiting)

    def stop(self, for_seconds: float = math.inf) -> None:
        with self._lock:
            self._stopped_until = time.monotonic() + for_seconds
            Child.stop(self._children.values())
            self._children.clear()

    def resume(self) -> None:
        self._stopped_until = 0.0

    def _start(self, place: int, fork: bool = False) -> None:
        self._children[place] = Child(FURTHER if place else FIRST, fork=fork)
