"""Pruning what is old, so that the database stops growing."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import batched
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from categorizer.models import Basis
from ingest.models import Article, Source
from profiles.models import Event, Mark
from stories.models import Membership
from stories.revisions import touch_articles


def prunable_articles(before: datetime) -> QuerySet[Article]:
    """Old ones, and those of removed sources, unless a reader or an editor has made something of them."""
    removed = list(Source.with_removed.filter(removed=True).values_list("id", flat=True))
    still_listed = Source.objects.filter(listings__article=OuterRef("pk"))
    saved = Mark.objects.filter(article=OuterRef("pk"), saved_at__isnull=False)
    followed = Membership.objects.filter(
        story__members__article=OuterRef("pk"), article__marks__followed_at__isnull=False
    )
    unwanted = Q(first_seen__lt=before) | Q(~Exists(still_listed), source__in=removed)
    return Article.objects.filter(unwanted, ~Exists(saved), ~Exists(followed)).exclude(
        filing__basis=Basis.EDITOR
    )


def prune() -> None:
    """Profiles hold what they learned apart from the events that taught it, and lose nothing."""
    before = timezone.now() - timedelta(days=settings.KEEP_DAYS)
    _in_batches(Event.objects.filter(time__lt=before), 2000, lambda rows: rows.delete())
    _in_batches(prunable_articles(before), 100, _delete_articles)


def _delete_articles(articles: QuerySet[Article]) -> None:
    # Locked, then asked again: a reader may have saved one since it was listed, or be saving it now.
    list(Mark.objects.select_for_update().filter(article__in=articles).values_list("id"))
    ids = list(articles.values_list("id", flat=True))
    touch_articles(ids)
    Article.objects.filter(pk__in=ids).only("id").delete()


def _in_batches(rows: QuerySet[Any], size: int, delete: Callable[[QuerySet[Any]], object]) -> None:
    while ids := list(rows.values_list("pk", flat=True)[: size * 100]):
        for batch in batched(ids, size):
            began = time.monotonic()
            with transaction.atomic():
                delete(rows.filter(pk__in=batch))
            # SQLite has no queue of writers: readers' clicks get in only if the lock is often free.
            time.sleep(min(time.monotonic() - began, 0.2))
