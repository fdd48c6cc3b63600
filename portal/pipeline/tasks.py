"""The Celery tasks. Each does what one duty of the default crew does, for a short while."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.conf import settings
from django.db import close_old_connections
from kombu.exceptions import OperationalError

from portal.pipeline.celery import STALE_SECONDS, app
from portal.pipeline.grouping import BATCH, group_batch
from portal.pipeline.jobs import report_failure
from portal.pipeline.lanes import Lane
from portal.pipeline.milestones import HEARTBEAT, reach
from portal.pipeline.periodic import run_due_chores
from portal.pipeline.pool import extraction_lane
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


def _shift(lane: Lane, name: str) -> None:
    """A task that finds work calls one more, so that a backlog soon fills every worker's slots."""

    def call_another() -> None:
        with suppress(OperationalError):  # beat calls again once Redis is back
            app.send_task(name, expires=STALE_SECONDS, retry=False)

    ends = time.monotonic() + SHIFT_SECONDS
    if lane.work(on_finding=call_another):
        while time.monotonic() < ends and lane.work(patience=LINGER_SECONDS):
            pass


@task
def fetch() -> None:
    # Grouping and chores share this worker's threads, and must always find some free.
    if _fetchers.acquire(blocking=False):
        try:
            _shift(_network_lane, "fetch")
        finally:
            _fetchers.release()


@task
def extract() -> None:
    _shift(extraction_lane(), "extract")


@task
def group() -> None:
    ends = time.monotonic() + SHIFT_SECONDS
    while group_batch() == BATCH and time.monotonic() < ends:
        pass


@task
def chores() -> None:
    reach(HEARTBEAT)
    run_due_chores()
