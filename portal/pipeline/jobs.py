"""Doing one step for one row or for many, under leases."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import InterfaceError, OperationalError, connection
from django.db.models import Model, QuerySet

from portal.pipeline.leases import failed, first_tries, in_hand, lease

MOST_TRIES = 3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Step[Row: Model]:
    name: str
    waiting: Callable[[], QuerySet[Row]]
    """Most urgent first."""
    do: Callable[[Row], object]
    """Safe to run twice, and takes the row out of `waiting`."""
    give_up: Callable[[Row], object]
    """Takes a row that keeps failing, or killing its worker, out of `waiting`."""
    host_field: str = ""
    has_room: Callable[[], bool] = lambda: True
    read: Callable[[int], Iterable[Row]] | None = None
    """A quicker `waiting().filter(pk=…)`, for a step that every article takes alone."""

    def unclaimed(self) -> QuerySet[Row]:
        return self.waiting().exclude(pk__in=in_hand(self.name))

    def if_waiting(self, item: int) -> list[Row]:
        return list(self.read(item) if self.read else self.waiting().filter(pk=item).order_by())


def run_job[Row: Model](step: Step[Row], item: int) -> bool:
    """Returns False if another worker has the row, or has finished it since it was listed."""
    with lease(step.name, item) as tries:
        rows = step.if_waiting(item) if tries else []
        for row in rows:
            if tries <= MOST_TRIES:
                step.do(row)
                log.debug("Done: %s %d.", step.name, item)
            else:
                log.warning("Giving up on %s %d, which failed %d times.", step.name, item, MOST_TRIES)
                step.give_up(row)
    return bool(rows)


def run_batch[Row: Model](step: Step[Row], do_all: Callable[[Sequence[Row]], object], size: int) -> int:
    """Returns how many rows it took. Those of a batch that has failed go one by one, to find the culprit."""
    if not (items := list(step.unclaimed().values_list("pk", flat=True)[:size])):
        return 0
    # Before the others, which on a busy site never stop coming.
    if suspects := failed(step.name, items):
        return sum(run_job(step, item) for item in suspects)
    with first_tries(step.name, items) as together:
        if rows := list(step.waiting().filter(pk__in=together)):
            do_all(rows)
    return len(together)


def report_failure(what: str, error: Exception) -> None:
    """A worker outlives any one job, and any outage of the database."""
    if isinstance(error, OperationalError | InterfaceError):
        log.warning("%s will be tried again: %s", what, str(error).strip().partition("\n")[0])
        if not connection.in_atomic_block:
            connection.close()
    else:
        log.error("%s failed.", what, exc_info=error)


@contextmanager
def reporting_failure(what: str, pause: float = 0) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        report_failure(what, error)
        time.sleep(pause)
