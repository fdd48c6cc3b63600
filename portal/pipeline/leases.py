"""Who is doing which job.

A lease is short, and a thread of its holder renews it. So a job may take as long as it needs, and yet
is free again seconds after its holder is killed. Times are the database's, which all machines share.
"""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import timedelta

from django.db import Error, connection
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from portal.pipeline.models import Lease

TERM = timedelta(seconds=10)
RENEW_SECONDS = 2.5
LONGEST_HOLD_SECONDS = 1800
AFTER_A_FAILURE = timedelta(seconds=1)
PAUSE = "pause"
"""While this lease is held, no other is given out."""

# Written out because the ORM has no conditional upsert, and because these run for each step of each article.
_FROM_NOW = {
    "sqlite": "strftime('%%Y-%%m-%%d %%H:%%M:%%f', 'now', %s || ' seconds')",
    "postgresql": "statement_timestamp() + %s * interval '1 second'",
}
_TAKE = """
    INSERT INTO pipeline_lease (kind, item, holder, expires, tries)
    SELECT %s, %s, %s, {from_now}, 1
    WHERE NOT EXISTS (SELECT 1 FROM pipeline_lease WHERE kind = %s AND expires > {from_now})
    ON CONFLICT (kind, item) DO UPDATE
    SET holder = excluded.holder, expires = excluded.expires, tries = pipeline_lease.tries + 1
    WHERE pipeline_lease.expires <= {from_now}
    RETURNING id, tries
"""
_RELEASE = "DELETE FROM pipeline_lease WHERE id = %s AND holder = %s"

log = logging.getLogger(__name__)
_held_since: dict[int, float] = {}
_renewer: threading.Thread | None = None
_starting = threading.Lock()


def _holder(pid: int | None = None) -> str:
    return f"{socket.gethostname()}:{pid or os.getpid()}"


def in_hand(kind: str) -> QuerySet[Lease, int]:
    return Lease.objects.filter(kind=kind, expires__gt=Now()).values_list("item", flat=True)


@contextmanager
def lease(kind: str, item: int = 0) -> Iterator[int]:
    """Gives 0 if someone else has the job; otherwise which try this is since it last ended well."""
    holder = _holder()
    with connection.cursor() as cursor:
        statement = _TAKE.format(from_now=_FROM_NOW[connection.vendor])
        cursor.execute(statement, [kind, item, holder, TERM.total_seconds(), PAUSE, 0, 0])
        taken = cursor.fetchall()
    if not taken:
        yield 0
        return
    [(lease_id, tries)] = taken
    try:
        # Inside a transaction nobody else can see the lease, its renewer included.
        with nullcontext() if connection.in_atomic_block else _renewing(lease_id):
            yield tries
    except Exception:
        with suppress(Error):  # without a database it simply runs out
            Lease.objects.filter(pk=lease_id, holder=holder).update(expires=Now() + AFTER_A_FAILURE)
        raise
    with connection.cursor() as cursor:
        cursor.execute(_RELEASE, [lease_id, holder])


@contextmanager
def paused(patience: float) -> Iterator[None]:
    """Holds every worker back, having waited up to that many seconds for the jobs in hand to end."""
    with lease(PAUSE):
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline and Lease.objects.filter(expires__gt=Now()).exclude(kind=PAUSE):
            time.sleep(0.1)
        yield


def hand_back() -> None:
    """This process was asked to stop, which is no fault of the jobs that it holds."""
    _held_since.clear()
    with suppress(Error):
        mine = Lease.objects.filter(holder=_holder(), expires__gt=Now())
        mine.update(expires=Now(), tries=F("tries") - 1, holder="")


def end_leases_of(pid: int) -> None:
    """That process of this machine is known to be dead, so nobody need wait for its leases to run out."""
    with suppress(Error):
        Lease.objects.filter(holder=_holder(pid)).update(expires=Now())


@contextmanager
def _renewing(lease_id: int) -> Iterator[None]:
    global _renewer
    with _starting:
        if _renewer is None or not _renewer.is_alive():
            _renewer = threading.Thread(target=_renew_for_ever, name="leases", daemon=True)
            _renewer.start()
    _held_since[lease_id] = time.monotonic()
    try:
        yield
    finally:
        _held_since.pop(lease_id, None)


def _renew_for_ever() -> None:
    while True:
        time.sleep(RENEW_SECONDS)
        now = time.monotonic()
        ages = {lease_id: now - since for lease_id, since in _held_since.copy().items()}
        # A thread that has hung must not keep its job for ever.
        if ageing := [
            lease_id for lease_id, age in ages.items() if RENEW_SECONDS < age < LONGEST_HOLD_SECONDS
        ]:
            try:
                Lease.objects.filter(pk__in=ageing, holder=_holder()).update(expires=Now() + TERM)
            except Error as error:
                log.warning("Leases could not be renewed: %s", error)
            finally:
                connection.close()
