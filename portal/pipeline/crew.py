"""The default way to run the pipeline: threads fetch, and a pool of processes extracts and groups."""

import threading
import time
from collections.abc import Callable, Sequence
from types import TracebackType
from typing import Any, Self

from django.conf import settings
from django.db import connection

from portal.pipeline import periodic
from portal.pipeline.jobs import Step, reporting_failure
from portal.pipeline.lanes import Lane, Pace
from portal.pipeline.leases import hand_back
from portal.pipeline.milestones import HEARTBEAT, reach
from portal.pipeline.pool import Pool, pool_size
from portal.pipeline.processes import Child
from portal.pipeline.steps import NETWORK

HEARTBEAT_SECONDS = 15
LONGEST_REST_SECONDS = 30
# Or a chore that is always due, as a broken one is, would keep the pool from working.
BETWEEN_HEAVY_CHORES_SECONDS = 30
AFTER_A_FAILURE_SECONDS = 1.0


class Crew:
    """Works from entering until leaving. Each of its duties returns how long to wait before its next turn."""

    def __init__(self, network_steps: Sequence[Step[Any]], processes: int) -> None:
        self.network = Lane(network_steps)
        self.pool, self._pace = Pool(processes), Pace()
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        for _ in range(settings.FETCH_THREADS):
            self.repeat("Fetching", self._fetch)
        self.repeat("Starting extractors", self._tend)
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        """Threads that are waiting for a publisher are left behind, to end with the process."""
        self._stopping.set()
        self.pool.stop()
        hand_back()

    def repeat(self, what: str, duty: Callable[[], float]) -> threading.Thread:
        def loop() -> None:
            pause = 0.0
            while not self._stopping.wait(pause):
                pause = AFTER_A_FAILURE_SECONDS
                with reporting_failure(what):
                    pause = duty()
            connection.close()

        thread = threading.Thread(target=loop, name=what, daemon=True)
        thread.start()
        return thread

    def _fetch(self) -> float:
        self.network.work(patience=10)
        return 0

    def _tend(self) -> float:
        if self.pool.tend() or self.network.busy():
            self._pace.worked()
        return self._pace.pause()


class Chores:
    """The heavy ones read many rows with large libraries, so a process that then ends does those.

    Learning takes as much memory as the pool does, and only seconds, so the pool makes way for it.
    """

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._child: Child | None = None
        self._not_before = 0.0

    def do(self) -> float:
        if self._child and self._child.has_ended():
            self._child, self._not_before = None, time.monotonic() + BETWEEN_HEAVY_CHORES_SECONDS
            self._pool.resume()
        heavy = periodic.run_light_chores()
        if heavy and not self._child and time.monotonic() >= self._not_before:
            if any(chore.learns for chore in heavy):
                self._pool.stop(for_seconds=LONGEST_REST_SECONDS)
            self._child = Child(f"{periodic.__name__}:run_heavy_chores")
        return Pace.LONGEST if self._child else periodic.CHECK_SECONDS


def _beat() -> float:
    reach(HEARTBEAT)
    return HEARTBEAT_SECONDS


def work_for_ever() -> None:
    """The worker process of `nutgraf serve`. It leaves a core for the readers' pages."""
    with Crew(NETWORK, pool_size(spare_cores=1)) as crew:
        crew.repeat("The heartbeat", _beat)
        crew.repeat("The chores", Chores(crew.pool).do).join()
