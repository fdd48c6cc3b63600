"""How each source is doing, and how far the articles of newly added ones have come."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.db.models import Q
from django.utils import timezone

from ingest import sql
from ingest.models import Article, Source, Stage

State = Literal["paused", "waiting", "checking", "failing", "working"]

WORKERS_MISSED_AFTER = timedelta(minutes=1)
ARTICLES = Article._meta.db_table
FAILING = Q(failures__gt=0, paused=False)
TOTALS = f"""
    SELECT COUNT(*), COUNT(*) FILTER (WHERE failures > 0 AND NOT paused), COUNT(*) FILTER (WHERE paused)
    FROM {Source._meta.db_table} WHERE NOT removed
"""


class Totals(NamedTuple):
    all: int
    failing: int
    paused: int


def source_totals() -> Totals:
    return Totals(*sql.rows(TOTALS)[0])


def state_of(source: Source, now: datetime) -> State:
    if source.paused:
        return "paused"
    if source.last_checked is None:
        return "waiting" if source.wait_until and source.wait_until > now else "checking"
    return "failing" if source.failures else "working"


class Arrivals(NamedTuple):
    since: int
    """Articles with a higher id are the ones counted."""
    checking: int
    pending: int
    ready: int
    unattended: bool
    """Sources are waiting for a check, and nothing has been checking any."""

    @property
    def busy(self) -> bool:
        return bool(self.checking or self.pending)

    @property
    def total(self) -> int:
        return self.pending + self.ready


def newest_article() -> int:
    newest: int = sql.rows(f"SELECT COALESCE(MAX(id), 0) FROM {ARTICLES}")[0][0]
    return newest


def arrivals(since: int | None = None) -> Arrivals:
    """Without `since`, counts from the oldest article that is still on its way."""
    now = timezone.now()
    unchecked = Source.objects.filter(paused=False, last_checked=None).exclude(wait_until__gt=now)
    due = list(unchecked.values_list("next_check", flat=True))
    [(pending, oldest)] = sql.rows(f"SELECT COUNT(*), MIN(id) FROM {ARTICLES} WHERE stage < {Stage.READY:d}")
    if since is None:
        since = oldest - 1 if pending else newest_article()
    [(ready,)] = sql.rows(
        f"SELECT COUNT(*) FROM {ARTICLES} WHERE id > %s AND stage = {Stage.READY:d}", [since]
    )
    missed = now - WORKERS_MISSED_AFTER
    unattended = (
        min(due, default=now) < missed and not Source.objects.filter(last_checked__gte=missed).exists()
    )
    return Arrivals(since, len(due), pending, ready, unattended)
