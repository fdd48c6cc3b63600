"""The Celery tasks. Each does what one duty of the default crew does, for a short while."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.conf import settings
from django.db import close_old_connections
from kombu.exceptions import OperationalError

from portal.pipeline.batches import GROUPED_AT_ONCE, group_batch
from portal.pipeline.celery import STALE_SECONDS, app
from portal.pipeline.extractor import extract_within_limits
from portal.pipeline.jobs import report_failure
from portal.pipeline.lanes import Lane, Pace
from portal.pipeline.milestones import HEARTBEAT, reach
from portal.pipeline.periodic import run_due_chores
from portal.pipeline.steps import NETWORK

SHIFT_SECONDS = 10
# Long enough for a host's next turn, at the default delay.
LINGER_SECONDS = 1.2

_network_lane = Lane(NETWORK)
_fetchers = threading.Semaphore(settings.FETCH_THREADS)


def task(duty: Callable[[], None]) -> Callable[[], None]:
    @wraps(duty)
    def run() -> None:
        close_old_connections()
        try:
            duty()
        except Exception as error:
            report_failure(f"The task {duty.__name__}", error)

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
    # Grouping and chores share this worker's threads, and must always find some free.
    if _fetchers.acquire(blocking=False):
        try:
            if _network_lane.work(on_finding=lambda: _call_another("fetch")):
                _shift(lambda: _network_lane.work(patience=LINGER_SECONDS))
        finally:
            _fetchers.release()


@task
def extract() -> None:
    if extract_within_limits():
        _call_another("extract")
        _shift(extract_within_limits)


@task
def group() -> None:
    ends = time.monotonic() + SHIFT_SECONDS
    while group_batch() == GROUPED_AT_ONCE and time.monotonic() < ends:
        pass


@task
def chores() -> None:
    reach(HEARTBEAT)
    run_due_chores()
