"""The ways to break a running site. A service that was killed is started again, as systemd would."""

import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import psutil

from tests.support.deployment import Deployment, Service
from tests.support.servers import Postgres, Redis, wait_until

Faults = dict[str, Callable[[], object]]


def kill_alone(service: Service) -> None:
    """Its children must notice, and go."""
    service.process.send_signal(signal.SIGKILL)
    service.process.wait()
    wait_until(lambda: not service.family(), "the orphans to end")
    service.start()


def kill_family(service: Service) -> None:
    service.kill()
    wait_until(lambda: not service.family(), "the processes to end")
    service.start()


def kill_descendant(service: Service, depth: int, which: int = 0) -> None:
    found = wait_until(lambda: service.descendants(depth), "a process to kill", ignoring=psutil.Error)
    with suppress(psutil.NoSuchProcess):
        found[which].kill()


def start_default(site: Deployment) -> Faults:
    server = site.start("serve")
    return {
        "kill a pool process": partial(kill_descendant, server, 2),
        "kill the worker": partial(kill_descendant, server, 1),
        "kill the server": partial(kill_alone, server),
        "kill every process": partial(kill_family, server),
    }


def start_scaled_out(site: Deployment, postgres: Postgres, redis: Redis) -> Faults:
    web, beat = site.start("serve"), site.start("beat")
    crews = [site.start("worker", "--processes", "1") for _ in range(2)]
    return scaled_out_faults(web, crews, beat, postgres, redis)


def scaled_out_faults(
    web: Service, crews: list[Service], beat: Service, postgres: Postgres, redis: Redis
) -> Faults:
    return {
        "kill a pool process": partial(kill_descendant, crews[0], 2),
        "flush Redis": redis.flush,
        "restart PostgreSQL": postgres.restart,
        "kill a Celery worker that fetches": partial(kill_descendant, crews[-1], 1, 0),
        "restart Redis": redis.restart,
        "kill a Celery worker that extracts": partial(kill_descendant, crews[0], 1, -1),
        "kill a web process": partial(kill_descendant, web, 1),
        "kill a worker service": partial(kill_family, crews[-1]),
        "kill beat": partial(kill_alone, beat),
        "kill the web service": partial(kill_family, web),
    }
