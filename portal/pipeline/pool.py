"""The processes that extract and group. They are started as work arrives."""

from django.conf import settings

from portal.pipeline.backlog import waiting_articles
from portal.pipeline.processes import Child, Restarts, usable_cores

MOST_BY_DEFAULT = 4
# Starting a process costs about as much as extracting this many pages.
BACKLOG_FOR_ALL = 80
FIRST = "portal.pipeline.extractor:extract_and_group"
FURTHER = "portal.pipeline.extractor:extract_until_idle"


def pool_size() -> int:
    return int(settings.PROCESSES) or min(usable_cores(), MOST_BY_DEFAULT)


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._children: dict[int, Child] = {}
        self._restarts = Restarts()

    def tend(self) -> bool:
        """Replaces the dead, and adds what the backlog calls for. Returns whether there is one."""
        for place in [place for place, child in self._children.items() if child.has_ended()]:
            self._restarts.note_end_of(self._children.pop(place))
        waiting = waiting_articles()
        for place in range(self._size if waiting.to_extract >= BACKLOG_FOR_ALL else any(waiting)):
            if place not in self._children and self._restarts.allowed():
                self._children[place] = Child(FURTHER if place else FIRST)
        return any(waiting)

    def stop(self) -> None:
        stopping, self._children = self._children, {}
        Child.stop(stopping.values())
