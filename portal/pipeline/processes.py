"""Child processes that end with their parent, however it ends. Nothing here relies on fork."""

import logging
import math
import multiprocessing
import os
import pkgutil
import signal
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import psutil

GRACE_SECONDS = 2.0
SLOWEST_RESTART_SECONDS = 30.0
# Pages come before the pipeline when both want a core.
NICENESS = 5
# The processes are the parallelism. Threads for linear algebra, and a heap for each thread, only cost memory.
FRUGAL = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}

log = logging.getLogger(__name__)


def be_frugal() -> None:
    for name, value in FRUGAL.items():
        os.environ.setdefault(name, value)


def usable_cores() -> int:
    """Those that this process may run on, within its container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


def stop_on_sigterm() -> None:
    """A service manager's request to stop is treated as Ctrl-C is."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


class Child:
    """Runs `target`, a "module:function", in a new process with Django set up."""

    def __init__(self, target: str, *arguments: Any) -> None:
        context = multiprocessing.get_context("spawn")
        theirs, self._lifeline = context.Pipe(duplex=False)
        self._process = context.Process(target=_live, args=(theirs, target, arguments))
        self._process.start()
        theirs.close()
        self.target, self.started = target, time.monotonic()

    def has_ended(self) -> bool:
        """If so, its jobs are freed for others."""
        from portal.pipeline.leases import end_leases_of

        if self._process.is_alive():
            return False
        self._lifeline.close()
        if self.crashed and self._process.pid:
            log.warning("The process %s ended with status %s.", self.target, self._process.exitcode)
            end_leases_of(self._process.pid)
        return True

    @property
    def crashed(self) -> bool:
        return bool(self._process.exitcode)

    @staticmethod
    def stop(children: Iterable["Child"]) -> None:
        children = list(children)
        for child in children:
            child._lifeline.close()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in children:
            child._process.join(max(deadline - time.monotonic(), 0))
            child._process.kill()
            child._process.join()


def supervise(commands: Sequence[tuple[Any, ...]], stopping: threading.Event) -> None:
    """Keeps a child running for each (target, *arguments). One that dies at once is restarted ever slower."""
    children = [Child(*command) for command in commands]
    delay = 0.0
    try:
        while not stopping.wait(0.2):
            for place, child in enumerate(children):
                if child.has_ended():
                    young = time.monotonic() - child.started < 2
                    delay = min(2 * delay + 0.2, SLOWEST_RESTART_SECONDS) if young else 0.0
                    if stopping.wait(delay):
                        return
                    children[place] = Child(*commands[place])
    finally:
        Child.stop(children)


def _live(lifeline: Any, target: str, arguments: tuple[Any, ...]) -> None:
    # Ctrl-C reaches every process of the terminal; the parent decides what happens.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    ready = threading.Event()
    threading.Thread(target=_end_with_parent, args=(lifeline, ready), daemon=True).start()
    with suppress(psutil.Error):
        below_normal = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None)
        psutil.Process().nice(below_normal or max(NICENESS, psutil.Process().nice()))

    from portal.site import start_django

    start_django(worker=True)
    ready.set()
    pkgutil.resolve_name(target)(*arguments)


def _end_with_parent(lifeline: Any, ready: threading.Event) -> NoReturn:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    if ready.is_set():
        from portal.pipeline.leases import hand_back

        tidying = threading.Thread(target=hand_back)
        tidying.start()
        tidying.join(GRACE_SECONDS / 2)
    os._exit(0)
