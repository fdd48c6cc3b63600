"""The Celery tasks. Each does what one duty of the default crew does, for a short while."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import wraps

from django.db import close_old_connections
from django.utils import timezone
from kombu.exceptions import OperationalError

from portal.pipeline.batches import GROUPED_AT_ONCE, group_batch
from portal.pipeline.celery import STALE_SECONDS, app
from portal.pipeline.extractor import extract_within_limits
from portal.pipeline.jobs import reporting_failure
from portal.pipeline.lanes import Lane, Pace
from portal.pipeline.milestones import HEARTBEAT, reach, reached
from portal.pipeline.periodic import run_due_chores
from portal.pipeline.steps import NETWORK

SHIFT_SECONDS = 10
# Long enough for a host's next turn, at the default delay.
LINGER_SECONDS = 1.2
GROUPED = "grouped"
GROUPER_MISSED_AFTER = timedelta(seconds=10)

_network_lane = Lane(NETWORK)
_grouped_here: datetime | None = None


def task(duty: Callable[[], None]) -> Callable[[], None]:
    @wraps(duty)
    def run() -> None:
        close_old_connections()
        with reporting_failure(f"The task {duty.__name__}"):
            duty()

    app.task(name=duty.__name__)(run)
    return duty


def _shift(work: Callable[[], object]) -> None:
    """Works for some seconds, and through short lulls."""
    ends, pace = time.monotonic() + SHIFT_SECONDS, Pace()
    while time.monotonic() < ends and pace.idle_seconds() < LINGER_SECONDS:
        if work():
            pace.worked()
        else:
            time.sleep(pace.pause())


def _call_another(name: str) -> None:
    """A task that finds work does this, so that a backlog soon fills every worker's slots."""
    with suppress(OperationalError):  # beat calls again once Redis is back
        app.send_task(name, expires=STALE_SECONDS, retry=False)


@task
def fetch() -> None:
    if _network_lane.work(on_finding=lambda: _call_another("fetch")):
        _shift(lambda: _network_lane.work(patience=LINGER_SECONDS))


@task
def extract() -> None:
    if extract_within_limits():
        _call_another("extract")
        _shift(extract_within_limits)


@task
def group() -> None:
    """It stays with the worker that did it last, since any other must first read all that was grouped."""
    last = reached(GROUPED)
    if not last or last == _grouped_here or abs(timezone.now() - last) > GROUPER_MISSED_AFTER:
        ends = time.monotonic() + SHIFT_SECONDS
        while _group_here() == GROUPED_AT_ONCE and time.monotonic() < ends:
            pass


def _group_here() -> int:
    global _grouped_here
    if count := group_batch():
        _grouped_here = timezone.now()
        reach(GROUPED, _grouped_here)
    return count


@task
def chores() -> None:
    reach(HEARTBEAT)
    run_due_chores()
