"""The pipeline's own housekeeping."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from ingest.models import Article, Stage
from portal.pipeline.milestones import reach, reached
from portal.pipeline.models import Lease
from portal.pipeline.retention import prune
from summarizer import analysis

REDONE_AT_A_TIME = 500
DAY = timedelta(days=1)


def redo_old_analyses() -> None:
    """Newest first, and few at a time, so that new articles never wait long behind them."""
    milestone = f"all analyses are of version {analysis.VERSION}"
    if (last := reached(milestone)) and timezone.now() - last < DAY:
        return
    if room := REDONE_AT_A_TIME - Article.objects.filter(stage=Stage.EXTRACT)[:REDONE_AT_A_TIME].count():
        old = Article.objects.filter(stage=Stage.READY).exclude(analysis_version=analysis.VERSION)
        ids = list(old.order_by("-id").values_list("id", flat=True)[:room])
        if not old.filter(pk__in=ids).update(stage=Stage.EXTRACT):
            reach(milestone)


def tidy() -> None:
    SessionStore.clear_expired()
    Lease.objects.filter(expires__lt=timezone.now() - DAY).delete()


CHORES = {prune: timedelta(minutes=5), redo_old_analyses: timedelta(seconds=15), tidy: DAY}
