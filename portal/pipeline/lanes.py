"""Choosing the next network job for the threads of one process."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.conf import settings

from portal.pipeline.jobs import Step, reporting_failure, run_job

LISTED = 256
REFUSED_SECONDS = 0.002
LIST_LASTS_SECONDS = 0.5
REQUESTS_TO_ONE_HOST = 4


class Job(NamedTuple):
    step: Step[Any]
    item: int
    host: str


class Pace:
    """How long to wait for work: briefly while it has been coming, and longer once it is quiet."""

    SHORTEST, LONGEST = 0.1, 1.0

    def __init__(self) -> None:
        self.worked()

    def worked(self) -> None:
        self._last = time.monotonic()

    def idle_seconds(self) -> float:
        return time.monotonic() - self._last

    def pause(self) -> float:
        return min(max(self.idle_seconds() / 5, self.SHORTEST), self.LONGEST)


class Lane:
    """Jobs of some steps, the earlier step first. No host gets more than its share of the threads.

    The first two steps take turns, so that the extractors have pages while many sources are being checked.
    """

    def __init__(self, steps: Sequence[Step[Any]]) -> None:
        self._steps, self._pace = list(steps), Pace()
        share = min(REQUESTS_TO_ONE_HOST, max(1, settings.FETCH_THREADS // 2))
        self._per_host = 1 if settings.FETCH_POLICY.host_delay else share
        self._listed: list[Job] = []
        self._listed_at = 0.0
        self._passed_over: set[str] = set()
        self._has_company = False
        self._out_of_room: Step[Any] | None = None
        self._running: list[Job] = []
        # One thread looks for work while the idle ones queue behind it.
        self._looking = threading.Lock()
        self._finished = threading.Event()

    def work(self, patience: float = 0, on_finding: Callable[[], object] = bool) -> bool:
        """Does one job, or returns False if none turns up within about that many seconds."""
        job = self._wait_for_job(time.monotonic() + patience)
        if job is None:
            return False
        try:
            with reporting_failure(f"The {job.step.name} {job.item}"):
                on_finding()
                if not run_job(job.step, job.item):
                    self._has_company = True
                    time.sleep(REFUSED_SECONDS)
        finally:
            self._running.remove(job)
            self._pace.worked()
            self._finished.set()
        return True

    def busy(self) -> bool:
        return bool(self._running)

    def _wait_for_job(self, deadline: float) -> Job | None:
        if not self._looking.acquire(timeout=max(deadline - time.monotonic(), 0.01)):
            return None
        try:
            while True:
                self._finished.clear()
                if job := self._choose():
                    self._running.append(job)
                    return job
                if time.monotonic() >= deadline:
                    return None
                self._finished.wait(self._pace.pause())
        finally:
            self._looking.release()

    def _choose(self) -> Job | None:
        running = self._running.copy()
        hosts = Counter(job.host for job in running)
        full = {host for host, count in hosts.items() if count >= self._per_host}
        if self._is_worth_listing():
            self._listed, self._passed_over = self._list(running, full), full
            self._listed_at = time.monotonic()
        # If all that are listed must wait, other hosts may have jobs further down.
        if all(job.host in full for job in self._listed) and not full <= self._passed_over:
            self._listed, self._passed_over = self._list(running, full) or self._listed, full
        if self._has_company:
            # Another process has listed the same rows, and is working through this stretch of them.
            start, self._has_company = random.randint(0, len(self._listed)), False
            self._listed = self._listed[start:] + self._listed[:start]
        job = next((job for job in self._listed if job.host not in full), None)
        if job:
            self._listed.remove(job)
        return job

    def _is_worth_listing(self) -> bool:
        if time.monotonic() > self._listed_at + LIST_LASTS_SECONDS:
            return True
        # Under a backlog, most of the time goes on waiting for room, which is far cheaper to ask about.
        return not self._listed and (self._out_of_room is None or self._out_of_room.has_room())

    def _list(self, running: list[Job], full_hosts: set[str]) -> list[Job]:
        self._out_of_room = None
        for step in self._steps:
            if not step.has_room():
                self._out_of_room = step
                continue
            rows = step.unclaimed().exclude(**{f"{step.host_field}__in": full_hosts})
            found = rows.values_list("pk", step.host_field)[:LISTED]
            if jobs := [job for row in found if (job := Job(step, *row)) not in running]:
                if step is self._steps[0]:
                    self._steps[:2] = reversed(self._steps[:2])
                return _first_for_each_host(jobs) if settings.FETCH_POLICY.host_delay else jobs
        return []


def _first_for_each_host(jobs: list[Job]) -> list[Job]:
    """After one request a host's turn is over, and its other jobs are no longer due."""
    first: dict[str, Job] = {}
    for job in jobs:
        first.setdefault(job.host, job)
    return list(first.values())
