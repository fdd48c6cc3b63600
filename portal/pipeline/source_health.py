"""How each source is doing, and how far the articles of newly added ones have come."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.db.models import Count, Max, Min, Q
from django.utils import timezone

from ingest.models import Article, Source, Stage

State = Literal["paused", "waiting", "checking", "failing", "working"]

WORKERS_MISSED_AFTER = timedelta(minutes=1)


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
    newest: int = Article.objects.aggregate(newest=Max("pk", default=0))["newest"]
    return newest


def arrivals(since: int | None = None) -> Arrivals:
    """Without `since`, counts from the oldest article that is still on its way."""
    now = timezone.now()
    unchecked = Q(paused=False, last_checked=None) & ~Q(wait_until__gt=now)
    sources = Source.objects.aggregate(
        checking=Count("pk", filter=unchecked),
        due=Min("next_check", filter=unchecked, default=now),
        checked=Max("last_checked"),
    )
    waiting = list(Article.objects.filter(stage__lt=Stage.READY).values_list("pk", flat=True))
    if since is None:
        since = min(waiting) - 1 if waiting else newest_article()
    ready = Article.objects.filter(pk__gt=since, stage=Stage.READY).count()
    last_sign = max(sources["due"], sources["checked"] or sources["due"])
    return Arrivals(since, sources["checking"], len(waiting), ready, last_sign < now - WORKERS_MISSED_AFTER)
