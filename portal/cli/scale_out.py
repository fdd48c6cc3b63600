"""Starting Celery's processes."""

import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.conf import settings

from portal import config
from portal.pipeline.processes import stop_on_sigterm, supervise, usable_cores
from portal.site import open_site
from summarizer.errors import Refusal

WORKER = "portal.pipeline.celery:run_worker"
# Beside those that fetch: one groups, and one does chores.
STORY_THREADS = 2


def _open_scaled_site() -> None:
    if not config.setting("REDIS_URL"):
        raise Refusal("Celery needs REDIS_URL. Without it, nutgraf serve runs the workers itself.")
    if sys.platform == "win32":
        raise Refusal("Celery does not run on Windows. Leave REDIS_URL unset, or use docker-compose.yml.")
    open_site()


def run_workers(queues: Sequence[str], processes: int | None) -> None:
    """Extraction needs processes, and the rest needs threads, so they are two Celery workers."""
    _open_scaled_site()
    threads = {"fetch": settings.FETCH_THREADS, "stories": STORY_THREADS}
    commands: list[tuple[Any, ...]] = []
    if threaded := [queue for queue in threads if queue in queues]:
        commands.append((WORKER, threaded, "threads", sum(threads[queue] for queue in threaded)))
    if "cpu" in queues:
        commands.append((WORKER, ["cpu"], "prefork", processes or settings.PROCESSES or usable_cores()))
    stop_on_sigterm()
    with suppress(KeyboardInterrupt):
        supervise(commands, threading.Event())


def run_beat() -> None:
    _open_scaled_site()
    from django.db import connection

    from portal.pipeline import celery

    connection.close()
    celery.run_beat()
