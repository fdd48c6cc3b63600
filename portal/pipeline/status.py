"""How much the site holds, how much is waiting, and whether its workers are alive."""

import shutil
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from ingest import due, sql
from ingest.models import Article, Source, Stage
from portal.pipeline.milestones import HEARTBEAT, reached
from portal.pipeline.source_health import FAILING, source_totals
from stories.models import Membership

SILENT_AFTER = timedelta(minutes=2)
ARTICLES, MEMBERS = Article._meta.db_table, Membership._meta.db_table
COUNTS = {
    "articles": f"SELECT COUNT(*) FROM {MEMBERS}",
    "stories": f"SELECT COUNT(DISTINCT story_id) FROM {MEMBERS}",
    "pending": f"SELECT COUNT(*) FROM {ARTICLES} WHERE stage < {Stage.READY:d}",
}


class Backlog(NamedTuple):
    sources: int
    to_fetch: int
    to_extract: int
    to_group: int
    set_aside: int

    @property
    def articles(self) -> int:
        return self.to_fetch + self.to_extract + self.to_group


class DiskUse(NamedTuple):
    database_bytes: int
    free_bytes: int
    """On the disk of the data folder, where PostgreSQL's files need not be."""


def written_size(size: int) -> str:
    """As the Status page has it, for a terminal."""
    return filesizeformat(size).replace("\N{NO-BREAK SPACE}", " ")


def counts() -> dict[str, int]:
    [found] = sql.rows("SELECT " + ", ".join(f"({query})" for query in COUNTS.values()))
    sources = source_totals()
    return {"sources": sources.all, "failing_sources": sources.failing} | dict(
        zip(COUNTS, found, strict=True)
    )


def backlog() -> Backlog:
    stages = (Stage.FETCH, Stage.EXTRACT, Stage.GROUP, Stage.SET_ASIDE)
    found = dict(
        sql.rows(f"SELECT stage, COUNT(*) FROM {ARTICLES} WHERE stage IN {sql.listed(stages)} GROUP BY 1")
    )
    return Backlog(due.sources_waiting().count(), *(found.get(stage, 0) for stage in stages))


def articles_an_hour(hours: int = 24) -> float:
    """The mean over the last `hours`."""
    return Article.objects.filter(first_seen__gte=timezone.now() - timedelta(hours=hours)).count() / hours


def failing_sources() -> QuerySet[Source]:
    return Source.objects.filter(FAILING).order_by("-failures", "id")


def articles_set_aside() -> QuerySet[Article]:
    return Article.objects.filter(stage=Stage.SET_ASIDE).defer("text", "stored_analysis").order_by("-id")


def last_heartbeat() -> datetime | None:
    return reached(HEARTBEAT)


def workers_alive() -> bool:
    last = last_heartbeat()
    return last is not None and timezone.now() - last < SILENT_AFTER


def disk_use() -> DiskUse:
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        size = sum(part.stat().st_size for part in (file, Path(f"{file}-wal")) if part.exists())
    else:
        [(size,)] = sql.rows("SELECT pg_database_size(current_database())")
    return DiskUse(size, shutil.disk_usage(settings.DATA_DIR).free)
