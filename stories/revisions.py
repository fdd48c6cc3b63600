"""How other processes learn which stories have changed."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import uuid4

from django.db import transaction
from django.db.models import F, QuerySet

from ingest import sql
from ingest.models import Article
from stories.models import Membership, Revision, Story


class Moment(NamedTuple):
    epoch: object = None
    number: int = 0

    def follows(self, earlier: Moment) -> bool:
        """Whether what was read at `earlier` can be brought up to date from the stories touched since."""
        return self.epoch is not None and self.epoch == earlier.epoch and self.number >= earlier.number


def next_revision() -> int:
    """Also makes everyone else who changes stories wait for the end of this transaction."""
    while not Revision.objects.update(number=F("number") + 1):
        ensure_counter()
    return current_revision()


def ensure_counter() -> None:
    """Until there is one, no moment follows another."""
    Revision.objects.get_or_create(pk=1)


@transaction.atomic
def touch(story_ids: Iterable[int]) -> None:
    """Call this in the transaction that changes a story or any of its articles."""
    revision = next_revision()
    Story.objects.filter(pk__in=list(story_ids)).update(revision=revision)


def touch_articles(article_ids: Iterable[int], **_: Any) -> None:
    touch(Membership.objects.filter(article_id__in=list(article_ids)).values_list("story_id", flat=True))


@transaction.atomic
def touch_stories_of(articles: QuerySet[Article]) -> None:
    """`touch_articles`, for more of them than a query can list."""
    Story.objects.filter(members__article__in=articles).update(revision=next_revision())


def touch_site(**_: Any) -> None:
    """For a change to a whole category, which every process follows without being told each story."""
    next_revision()


def current_moment() -> Moment:
    found = sql.rows(f"SELECT epoch, number FROM {Revision._meta.db_table}")
    return Moment(*found[0]) if found else Moment()


def current_revision() -> int:
    return current_moment().number


def start_epoch() -> None:
    """Makes every process drop what it remembers of the stories. Call this after restoring a backup."""
    Revision.objects.update(epoch=uuid4())
