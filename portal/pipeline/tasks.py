"""The Celery tasks. Each does what one duty of the default crew does, for a short while."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps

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


@cache
def _network_lane() -> Lane:
    return Lane(NETWORK)


@task
def fetch() -> None:
    _shift(_network_lane(), "fetch")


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
