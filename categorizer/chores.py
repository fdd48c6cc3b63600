"""The categorizer's background work."""

from datetime import timedelta

from django.utils import timezone

from categorizer.filing import feed_labels, recent_filings, refile_stale
from categorizer.models import Basis, Filing, Learning

FEWEST_NEW = 20
GROWTH = 0.1
LONGEST_WAIT = timedelta(days=1)
MOST_BATCHES = 60


def is_due(new: int, learned_from: int, age: timedelta, corrected: bool) -> bool:
    """Whether retraining is worth its seconds, given how many articles have come since the last time."""
    if new + learned_from < FEWEST_NEW:
        return False
    return corrected or new >= max(FEWEST_NEW, learned_from * GROWTH) or (new > 0 and age >= LONGEST_WAIT)


def languages_to_retrain() -> list[str]:
    due = []
    states = Learning.objects.values_list("language", "trained", "articles", "outdated")
    for language, trained, learned_from, outdated in states:
        filings = Filing.objects.filter(language=language)
        new = (filings.filter(filed__gt=trained) if trained else filings).count()
        if is_due(new, learned_from, timezone.now() - trained if trained else LONGEST_WAIT, outdated):
            due.append(language)
    return due


def retrain_lists() -> None:
    refile_articles()
    for language in languages_to_retrain():
        # Imported here, because scikit-learn takes half a second and 60 MB.
        from categorizer.training import retrain

        retrain(language)
        refile_articles()


def refile_articles() -> None:
    """Catches up with changed lists and labels, and with labelled feeds that listed an article late."""
    unlabelled = recent_filings().filter(basis__lt=Basis.FEED).values_list("article", flat=True)
    if late := feed_labels(unlabelled):
        Filing.objects.filter(article__in=late).update(stale=True)
    for _ in range(MOST_BATCHES):
        if not refile_stale(Filing.objects.all()):
            break


CHORES = {refile_articles: timedelta(minutes=1), retrain_lists: timedelta(minutes=2)}
HEAVY_WHEN = {retrain_lists: languages_to_retrain}
