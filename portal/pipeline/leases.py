"""Who is doing which job.

A lease is short, and a thread of its holder renews it. So a job may take as long as it needs, and yet
is free again seconds after its holder is killed. Times are the database's, which all machines share.
"""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from datetime import timedelta

from django.db import Error, connection
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from ingest import sql
from portal.pipeline.models import Lease

TERM = timedelta(seconds=10)
RENEW_SECONDS = 2.5
LONGEST_HOLD_SECONDS = 1800
AFTER_A_FAILURE = timedelta(seconds=1)
PAUSE = "pause"
"""While this lease is held, no other is given out."""

# Written out because the ORM has no conditional upsert.
_FROM_NOW = {
    "sqlite": "strftime('%%Y-%%m-%%d %%H:%%M:%%f', 'now', '{} seconds')",
    "postgresql": "statement_timestamp() + {} * interval '1 second'",
}
_TAKE = """
    INSERT INTO pipeline_lease (kind, item, holder, expires, tries)
    SELECT %s, column1, %s, {from_now}, 1 FROM (VALUES {items}) AS wanted
    WHERE NOT EXISTS (SELECT 1 FROM pipeline_lease WHERE kind = %s AND expires > {now})
    ON CONFLICT (kind, item) DO UPDATE
    SET holder = excluded.holder, expires = excluded.expires, tries = pipeline_lease.tries + 1
    WHERE pipeline_lease.expires <= {now} AND pipeline_lease.tries <= %s
    RETURNING id, item, tries
"""
_RELEASE = "DELETE FROM pipeline_lease WHERE id IN ({}) AND holder = %s"
_ANY_TRIES = 2**31 - 1

log = logging.getLogger(__name__)
_held_since: dict[tuple[int, ...], float] = {}
_renewer: threading.Thread | None = None
_starting = threading.Lock()


def _holder(pid: int | None = None) -> str:
    return f"{socket.gethostname()}:{pid or os.getpid()}"


def in_hand(kind: str) -> QuerySet[Lease, int]:
    return Lease.objects.filter(kind=kind, expires__gt=Now()).values_list("item", flat=True)


def failed(kind: str, items: Sequence[int]) -> list[int]:
    """Those of the jobs that nobody has and whose last try did not end well, in the order given."""
    lapsed = Lease.objects.filter(kind=kind, expires__lte=Now(), tries__gt=0)
    found = set(lapsed.values_list("item", flat=True))
    return [item for item in items if item in found]


@contextmanager
def lease(kind: str, item: int = 0) -> Iterator[int]:
    """Gives 0 if someone else has the job; otherwise which try this is since it last ended well."""
    with _holding(kind, [item], _ANY_TRIES) as tries:
        yield tries.get(item, 0)


@contextmanager
def first_tries(kind: str, items: Iterable[int]) -> Iterator[list[int]]:
    """Takes, and gives, those of the jobs that nobody has and that have not failed."""
    with _holding(kind, items, 0) as tries:
        yield list(tries)


@contextmanager
def _holding(kind: str, items: Iterable[int], most_tries_so_far: int) -> Iterator[dict[int, int]]:
    holder, from_now = _holder(), _FROM_NOW[connection.vendor].format
    # In order, so that two workers who want the same jobs cannot deadlock.
    wanted = sorted(items)
    places = ", ".join(["(%s)"] * len(wanted))
    statement = _TAKE.format(items=places, now=from_now(0), from_now=from_now(TERM.total_seconds()))
    if not (taken := sql.rows(statement, [kind, holder, *wanted, PAUSE, most_tries_so_far])):
        yield {}
        return
    ids = tuple(lease_id for lease_id, _, _ in taken)
    try:
        # Inside a transaction nobody else can see the leases, their renewer included.
        with nullcontext() if connection.in_atomic_block else _renewing(ids):
            yield {item: tries for _, item, tries in taken}
    except Exception:
        with suppress(Error):  # without a database they simply run out
            Lease.objects.filter(pk__in=ids, holder=holder).update(expires=Now() + AFTER_A_FAILURE)
        raise
    sql.rows(_RELEASE.format(", ".join(["%s"] * len(ids))), [*ids, holder])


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
def _renewing(ids: tuple[int, ...]) -> Iterator[None]:
    global _renewer
    with _starting:
        if _renewer is None or not _renewer.is_alive():
            _renewer = threading.Thread(target=_renew_for_ever, name="leases", daemon=True)
            _renewer.start()
    _held_since[ids] = time.monotonic()
    try:
        yield
    finally:
        _held_since.pop(ids, None)


def _renew_for_ever() -> None:
    while True:
        time.sleep(RENEW_SECONDS)
        now = time.monotonic()
        ages = {each: now - since for ids, since in _held_since.copy().items() for each in ids}
        # A thread that has hung must not keep its job for ever.
        if ageing := [each for each, age in ages.items() if RENEW_SECONDS < age < LONGEST_HOLD_SECONDS]:
            try:
                Lease.objects.filter(pk__in=ageing, holder=_holder()).update(expires=Now() + TERM)
            except Error as error:
                log.warning("Leases could not be renewed: %s", error)
            finally:
                connection.close()
