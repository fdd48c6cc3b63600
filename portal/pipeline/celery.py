"""The scale-out way to run the pipeline: Celery's settings, and the processes that use them.

A message names no job: it only tells a worker to look in the database for a few seconds' worth. So Redis
holds nothing that could be lost, and a message that arrives twice costs one query.
"""

import os
from typing import Any

from celery import Celery, signals
from django.conf import settings
from kombu import Queue
from kombu.transport.virtual import QoS

from portal.pipeline.runaways import RECYCLE_AT_BYTES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
# Django's checks would load every page's code into each worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

QUEUES = ("fetch", "cpu", "stories")
# Each task's queue, and the seconds between beat's messages for it.
TASKS = {"fetch": ("fetch", 1), "extract": ("cpu", 1), "group": ("stories", 1), "chores": ("stories", 5)}
STALE_SECONDS = 10

# No message is worth putting back when a worker loses Redis; kombu would dump it to a file.
QoS.restore_at_shutdown = False

app = Celery("nutgraf", broker=settings.REDIS_URL, include=["portal.pipeline.tasks"])
app.conf.update(
    task_queues=[Queue(name, routing_key=name) for name in QUEUES],
    task_default_queue="cpu",
    task_routes={name: {"queue": queue} for name, (queue, _) in TASKS.items()},
    task_acks_late=True,
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_max_memory_per_child=RECYCLE_AT_BYTES // 1024,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # With acknowledgements kept in Redis, one that falls due during a restart of Redis ends the worker.
    broker_transport_options={"ack_emulation": False, "health_check_interval": 10, "socket_keepalive": True},
    beat_scheduler="celery.beat:Scheduler",  # in memory: the database knows what is due
    beat_schedule={
        name: {"task": name, "schedule": seconds, "options": {"expires": STALE_SECONDS}}
        for name, (_, seconds) in TASKS.items()
    },
    CELERY_DB_REUSE_MAX=1000,
)


@signals.setup_logging.connect
def keep_the_sites_logging(**_: Any) -> None:
    """Celery leaves logging alone if anything listens to this signal."""


def run_worker(queue: str, pool: str, concurrency: int) -> None:
    options = [f"--queues={queue}", f"--pool={pool}", f"--concurrency={concurrency}"]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", f"--hostname={queue}-{os.getpid()}@%h", *options, *alone])


def run_beat() -> None:
    app.start(["--quiet", "beat"])


def queues_served() -> set[str]:
    answers: dict[str, Any] = app.control.inspect(timeout=2).active_queues() or {}
    return {queue["name"] for queues in answers.values() for queue in queues}
