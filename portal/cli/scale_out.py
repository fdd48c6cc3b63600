"""Starting Celery's processes."""

import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

from django.conf import settings

from portal import config
from portal.pipeline.processes import stop_on_sigterm, supervise, usable_cores
from portal.site import open_site
from summarizer.errors import Refusal

WORKER = "portal.pipeline.celery:run_worker"
# One groups, and one does chores.
STORY_THREADS = 2


def _open_scaled_site() -> None:
    if not config.setting("REDIS_URL"):
        raise Refusal("Celery needs REDIS_URL. Without it, nutgraf serve runs the workers itself.")
    if sys.platform == "win32":
        raise Refusal("Celery does not run on Windows. Leave REDIS_URL unset, or use docker-compose.yml.")
    open_site()


def run_workers(queues: Sequence[str], processes: int | None) -> None:
    """Each queue gets a Celery worker of its own: threads that fetch would starve beside one that groups."""
    _open_scaled_site()
    pools = {
        "fetch": ("threads", settings.FETCH_THREADS),
        "stories": ("threads", STORY_THREADS),
        "cpu": ("prefork", processes or settings.PROCESSES or usable_cores()),
    }
    commands = [(WORKER, queue, *pool) for queue, pool in pools.items() if queue in queues]
    stop_on_sigterm()
    with suppress(KeyboardInterrupt):
        supervise(commands, threading.Event())


def run_beat() -> None:
    _open_scaled_site()
    from django.db import connection

    from portal.pipeline import celery

    connection.close()
    celery.run_beat()
