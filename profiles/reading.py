"""Recording what a reader did, and learning from it."""

from collections.abc import Iterable

from django.db import transaction

from ingest.models import Article
from profiles.item import Item, keywords_of
from profiles.models import Event, StoredProfile, User
from profiles.profile import Profile, Signal


def profile_of(user: User) -> Profile:
    return Profile(StoredProfile.objects.filter(user=user).values_list("state", flat=True).first() or {})


@transaction.atomic
def record(
    user: User,
    article_ids: Iterable[int],
    signal: Signal,
    dwell: float | None = None,
    scroll: float | None = None,
) -> None:
    """Saying the same thing twice changes nothing. `dwell` is the seconds of one view so far."""
    profile = profile_of(user)
    for article in Article.objects.filter(pk__in=list(article_ids)).select_related("filing__category"):
        _, new = Event.objects.update_or_create(
            user=user, article=article, kind=signal, defaults={"dwell": dwell, "scroll": scroll}
        )
        if new:
            keywords, category = keywords_of(article.analysis()), article.filing.category.name
            profile.learn(
                Item(article.pk, keywords, category, (article.outlet,), article.published.timestamp()), signal
            )
    StoredProfile.objects.update_or_create(user=user, defaults={"state": profile.keywords})


def retract(user: User, article_ids: Iterable[int], signal: Signal) -> None:
    """Undoes `record`."""
    Event.objects.filter(user=user, article_id__in=list(article_ids), kind=signal).delete()
