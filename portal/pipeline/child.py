"""The life of a `processes.Child`: python -m portal.pipeline.child PARENT TARGET ARGUMENTS"""

import json
import os
import pkgutil
import signal
import sys
import threading
import time
from contextlib import suppress

import psutil

from portal.pipeline.processes import GRACE_SECONDS, be_frugal, release_stop_signals, stop_on_sigterm
from portal.site import start_django

# Pages come before the pipeline when both want a core.
NICENESS = 5


def main(parent: str, target: str, arguments: str) -> None:
    # Ctrl-C reaches every process of the terminal; the parent decides what happens.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # until there can be a job to hand back
    release_stop_signals()
    with suppress(psutil.Error):
        me = psutil.Process()
        me.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None) or max(NICENESS, me.nice()))
    be_frugal()
    start_django(worker=True)
    threading.Thread(target=_end_with, args=[int(parent)], name="parent", daemon=True).start()
    with suppress(KeyboardInterrupt):
        stop_on_sigterm()
        pkgutil.resolve_name(target)(*json.loads(arguments))
    _leave()


def _end_with(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.25)
    _leave()


def _leave() -> None:
    """Without waiting for threads that are fetching, or for a database that does not answer."""
    from portal.pipeline.leases import hand_back

    try:
        tidying = threading.Thread(target=hand_back, daemon=True)
        tidying.start()
        tidying.join(GRACE_SECONDS)
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
