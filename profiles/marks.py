"""What each reader has read, saved and followed."""

from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from typing import Literal

from django.db.models import QuerySet
from django.utils import timezone

from ingest.models import Article
from profiles.models import Mark, User

Kind = Literal["read", "saved", "followed"]
BATCH = 500


def set_marks(user: User, article_ids: Iterable[int], kind: Kind, on: bool = True) -> None:
    """Teaches the profile nothing. A mark that is already set keeps its time."""
    column, now, remaining = f"{kind}_at", timezone.now(), iter(article_ids)
    while batch := list(islice(remaining, BATCH)):
        if on:
            dates = Article.objects.filter(pk__in=batch).values_list("id", "published")
            blank = (Mark(user=user, article_id=article, published=published) for article, published in dates)
            Mark.objects.bulk_create(blank, ignore_conflicts=True)
        changing = user.marks.filter(article_id__in=batch, **{f"{column}__isnull": on})
        changing.update(**{column: now if on else None})


def marked(user: User, kind: Kind) -> QuerySet[Mark]:
    return user.marks.filter(**{f"{kind}_at__isnull": False})


class Marks:
    """One reader's marks on some articles, as sets of ids."""

    def __init__(self, rows: QuerySet[Mark] | None = None) -> None:
        flags = ("read_at", "saved_at", "followed_at")
        found = [] if rows is None else list(rows.values_list("article_id", *flags))
        self.read, self.saved, self.followed = ({row[0] for row in found if row[flag]} for flag in (1, 2, 3))

    @classmethod
    def since(cls, user: User | None, published: datetime) -> "Marks":
        return cls(user.marks.filter(published__gte=published) if user else None)

    @classmethod
    def on(cls, user: User | None, article_ids: list[int]) -> "Marks":
        return cls(user.marks.filter(article_id__in=article_ids) if user else None)
