"""What is waiting to be fetched. Leases are the pipeline's business, and are not looked at here."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from ingest.models import Article, Host, Source, Stage


def sources_waiting() -> QuerySet[Source]:
    """The sources whose time has come, even if their host's turn has not."""
    now = timezone.now()
    return _willing_sources(now).filter(next_check__lte=now)


def sources_due() -> QuerySet[Source]:
    return sources_waiting().exclude(host__in=_busy_hosts(timezone.now())).order_by("next_check")


def make_sources_due() -> None:
    """Brings every source's check forward to now, except for those that asked us to wait."""
    now = timezone.now()
    _willing_sources(now).filter(next_check__gt=now).update(next_check=now)


def pages_due() -> QuerySet[Article]:
    """Pages that an article is waiting for, newest first."""
    waiting = Article.objects.filter(stage=Stage.FETCH).exclude(host__in=_busy_hosts(timezone.now()))
    return waiting.order_by("-published")


def page_retries_due() -> QuerySet[Article]:
    """Pages that failed, of articles that are readable without them."""
    now = timezone.now()
    return _ready_articles().filter(_free("host", now), page_retry__lte=now).order_by("page_retry")


def pictures_due() -> QuerySet[Article]:
    now = timezone.now()
    return _ready_articles().filter(_free("picture_host", now), picture_due__lte=now).order_by("-picture_due")


def _willing_sources(now: datetime) -> QuerySet[Source]:
    sources = Source.objects.filter(paused=False)
    return sources.exclude(wait_until__gt=now).exclude(host__in=_resting_hosts(now))


def _ready_articles() -> QuerySet[Article]:
    # Written as an exclusion, so that the database uses the index on the time and not that on the stage.
    return Article.objects.exclude(stage__in=[stage for stage in Stage if stage != Stage.READY])


def _free(field: str, now: datetime) -> Q:
    return ~Q(**{f"{field}__in": _busy_hosts(now)}) & ~Q(**{f"{field}__in": _resting_hosts(now)})


def _busy_hosts(now: datetime) -> QuerySet[Host, str]:
    return Host.objects.filter(next_turn__gt=now).values_list("name", flat=True)


def _resting_hosts(now: datetime) -> QuerySet[Host, str]:
    return Host.objects.filter(wait_until__gt=now).values_list("name", flat=True)
