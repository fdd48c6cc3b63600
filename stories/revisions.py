"""How other processes learn which stories have changed."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F

from stories.models import Membership, Revision, Story


@transaction.atomic
def touch(story_ids: Iterable[int]) -> None:
    """Call this in the transaction that changes a story or any of its articles."""
    Revision.objects.get_or_create(pk=1)
    Revision.objects.update(number=F("number") + 1)
    Story.objects.filter(pk__in=list(story_ids)).update(revision=current_revision())


def touch_articles(article_ids: Iterable[int], **_: Any) -> None:
    touch(Membership.objects.filter(article_id__in=list(article_ids)).values_list("story_id", flat=True))


def current_revision() -> int:
    return Revision.objects.values_list("number", flat=True).first() or 0
