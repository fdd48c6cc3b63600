"""Child processes that end with their parent, however it ends."""

import gc
import json
import logging
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from portal.pipeline.memory import tune_heap

if TYPE_CHECKING:
    from portal.pipeline.forking import Copy

SLOWEST_RESTART_SECONDS = 30.0
YOUNG_SECONDS = 2.0
GRACE_SECONDS = 1.0
STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}

log = logging.getLogger(__name__)


def be_frugal() -> None:
    """Call this before importing numpy or starting a thread."""
    # The processes are the parallelism, so threads for linear algebra would only cost memory.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    tune_heap()
    # By default Python looks for cycles every 2,000 objects, which one page or import passes many times.
    gc.set_threshold(7000)


def usable_cores() -> int:
    """Those that this process may run on, within its container's quota."""
    cores = os.process_cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


def stop_on_sigterm() -> None:
    """A service manager's request to stop is treated as Ctrl-C is."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@contextmanager
def stop_signals_held() -> Iterator[None]:
    """One that lands inside a fork is lost, with a lock held. A child inherits the hold, and must end it."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        release_stop_signals()


def release_stop_signals() -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


def python_running(module: str) -> tuple[list[str], dict[str, str]]:
    """A command and an environment that import what this process does, whatever the current folder holds."""
    return [sys.executable, "-P", "-m", module], os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}


def can_fork() -> bool:
    """A copy would inherit the locks that other threads hold, and macOS's own libraries start threads."""
    return sys.platform == "linux" and threading.active_count() == 1


class Child:
    """Runs `target`, a "module:function", in a new process with Django set up."""

    _process: Copy | subprocess.Popen[bytes]

    def __init__(self, target: str, *arguments: Any, fork: bool = False) -> None:
        orders = [str(os.getpid()), target, json.dumps(arguments)]
        with stop_signals_held():
            if fork:
                from portal.pipeline.forking import Copy

                self._process = Copy(orders)
            else:
                command, environment = python_running("portal.pipeline.child")
                self._process = subprocess.Popen(command + orders, env=environment, stdin=subprocess.DEVNULL)
        self.target, self.started = target, time.monotonic()

    def has_ended(self) -> bool:
        """If so, its jobs are freed for others."""
        from portal.pipeline.leases import end_leases_of

        if status := self._process.poll():
            log.warning("The process %s ended with status %s.", self.target, status)
            end_leases_of(self._process.pid)
        return status is not None

    @staticmethod
    def stop(children: Iterable[Child]) -> None:
        """Any job can be cut short, so there is nothing to wait for but the return of their leases."""
        processes = [child._process for child in children]
        for process in processes:
            process.terminate()
        deadline = time.monotonic() + 2 * GRACE_SECONDS
        for process in processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(deadline - time.monotonic(), 0))
            process.kill()
            process.wait()


class Restarts:
    """Children that die as soon as they start are replaced ever more slowly."""

    def __init__(self) -> None:
        self._delay = self._not_before = 0.0

    def note_end_of(self, child: Child) -> None:
        now = time.monotonic()
        young = now - child.started < YOUNG_SECONDS
        self._delay = min(2 * self._delay + 0.1, SLOWEST_RESTART_SECONDS) if young else 0.0
        self._not_before = now + self._delay

    def allowed(self) -> bool:
        return time.monotonic() >= self._not_before


def supervise(commands: Sequence[tuple[Any, ...]], stopping: threading.Event) -> None:
    """Keeps a child running for each (target, *arguments)."""
    children: dict[int, Child] = {}
    restarts = Restarts()
    try:
        while not stopping.is_set():
            for place, command in enumerate(commands):
                if place in children and children[place].has_ended():
                    restarts.note_end_of(children.pop(place))
                if place not in children and restarts.allowed():
                    children[place] = Child(*command)
            stopping.wait(0.2)
    finally:
        Child.stop(children.values())
