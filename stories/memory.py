"""One process's grouper, kept in line with the database, which other processes change too."""

from collections.abc import Iterable
from datetime import datetime
from heapq import nsmallest
from itertools import batched
from typing import cast
from zlib import crc32

from django.db.models import QuerySet
from django.utils import timezone

from ingest.models import Article
from stories.grouping import Arrival, Grouper, Placement
from stories.grouping.fingerprints import Fingerprint, fingerprint
from stories.grouping.grouper import BATCH, MOST_HELD
from stories.models import Membership, Story
from stories.revisions import Moment, current_moment


def fingerprint_of(article: Article) -> Fingerprint:
    return fingerprint(Arrival(article.analysis(), article.outlet, article.published.timestamp()))


def checksum_of(article: Article) -> int:
    return crc32(f"{article.title}\n{article.text}".encode())


def stored_placements(article_ids: Iterable[int]) -> dict[int, Placement]:
    rows = Membership.objects.filter(pk__in=list(article_ids)).values_list("pk", "story", "copy_of", "pinned")
    return {row[0]: Placement(*row[1:]) for row in rows}


class Memory:
    def __init__(self, moment: Moment) -> None:
        self.grouper = Grouper()
        self.moment = moment
        self.doubtful: set[int] = set()
        """Articles whose place in memory may never have been committed."""
        self.checksums: dict[int, int] = {}
        self._open_until: dict[int, datetime] = {}
        self._read(Membership.objects.order_by("-open_until"))

    def caught_up(self) -> Memory:
        """Reads only what has changed, unless the database is no longer the one that was remembered."""
        now = current_moment()
        if not now.follows(self.moment):
            return Memory(now)
        touched = Story.objects.filter(revision__gt=self.moment.number)
        for story in touched.values_list("id", flat=True):
            self.doubtful.update(self.grouper.members.get(story, ()))
        self.doubtful -= self._read(Membership.objects.filter(story__in=touched))
        self.doubtful -= self._read(Membership.objects.filter(pk__in=self.doubtful))
        for key in self.doubtful.union(self._closed()):
            self.grouper.drop(key)
            self.checksums.pop(key, None)
            self._open_until.pop(key, None)
        self.moment, self.doubtful = now, set()
        return self

    def _read(self, members: QuerySet[Membership]) -> set[int]:
        rows = members.filter(open_until__gt=timezone.now())[:MOST_HELD].values_list(
            "pk", "story", "copy_of", "pinned", "open_until", "checksum", named=True
        )
        unknown = sorted(row.pk for row in rows if self.checksums.get(row.pk) != row.checksum)
        for batch in batched(unknown, BATCH):
            articles = Article.objects.filter(pk__in=batch).order_by("pk")
            self.grouper.hold({article.pk: fingerprint_of(article) for article in articles})
        held = [row for row in rows if row.pk in self.grouper.placements]
        for row in held:
            self.grouper.place(row.pk, Placement(row.story, row.copy_of, row.pinned))
            self._open_until[row.pk] = cast("datetime", row.open_until)
            self.checksums[row.pk] = row.checksum
        return {row.pk for row in held}

    def _closed(self) -> list[int]:
        now, closing = timezone.now(), self._open_until
        surplus = nsmallest(len(closing) - MOST_HELD, closing, key=closing.__getitem__)
        return surplus + [key for key, moment in closing.items() if moment <= now]
