"""Logging what each reader in an experiment saw, opened and answered."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Avg, Count, IntegerField
from django.db.models.functions import Cast
from django.utils import timezone

from portal.editions.experiments.running import arm_of, splitting
from portal.editions.models import Experiment, Exposure, Trial
from portal.editions.tuning import InForce, in_force
from profiles.models import User
from profiles.outlook import outlook_of

# A reader's trial has an end, so that their one value stops moving and the statistics stay valid.
TRIAL_LENGTH = timedelta(days=7)
TRIAL_SUMMARIES = 100
TIME_TO_FINISH_READING = timedelta(minutes=30)
LONGEST_DWELL = 600


def wants_answers(user: User, current: InForce) -> bool:
    """Whether to ask this reader if summaries are useful."""
    experiment = splitting(current)
    return bool(experiment and not experiment.trials.filter(user=user, ends__lte=timezone.now()).exists())


def log_exposure(
    user: User, article_ids: Iterable[int], *, dwell: float | None = None, useful: bool | None = None
) -> None:
    """With `dwell`, the reader opened the article. Does nothing unless their trial is under way."""
    experiment, ids, now = splitting(in_force()), list(article_ids), timezone.now()
    if not experiment or outlook_of(user).choices.paused:
        return
    with transaction.atomic():
        trial = _trial(experiment, user)
        if trial.ends <= now:
            return
        Exposure.objects.bulk_create(
            (Exposure(trial=trial, article_id=each) for each in ids), ignore_conflicts=True
        )
        exposures = trial.exposures.filter(article_id__in=ids)
        if dwell is not None:
            exposures.exclude(dwell__gte=dwell).update(dwell=min(dwell, LONGEST_DWELL))
        if useful is not None:
            exposures.update(useful=useful)
        totals = trial.exposures.aggregate(
            count=Count("pk"),
            opened=Count("dwell"),
            seconds=Avg("dwell"),
            yes=Avg(Cast("useful", IntegerField())),
        )
        trial.seen, trial.opens, trial.dwell, trial.useful = totals.values()
        if trial.seen >= TRIAL_SUMMARIES:
            trial.ends = min(trial.ends, now + TIME_TO_FINISH_READING)
        trial.save()


def _trial(experiment: Experiment, user: User) -> Trial:
    first = {
        "arm": arm_of(experiment, user),
        "maturity": lambda: outlook_of(user).maturity,
        "ends": timezone.now() + TRIAL_LENGTH,
    }
    trial, _ = Trial.objects.select_for_update().get_or_create(
        experiment=experiment, user=user, defaults=first
    )
    return trial
