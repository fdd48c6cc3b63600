"""Starting and ending experiments, and which arm a reader is in."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from django.db import transaction
from django.utils import timezone

from portal.editions.experiments.measures import BLIND, GOALS
from portal.editions.models import Experiment, Exposure
from portal.editions.tuning import InForce, Tuning, in_force, succeed
from profiles.models import User
from summarizer import Refusal

ARM_NAMES = "WXYZ"
"""Not A and B, which are weights."""


def arms_of(experiment: Experiment) -> list[Tuning]:
    return [Tuning.load(arm) for arm in experiment.arms]


def splitting(current: InForce) -> Experiment | None:
    """The running experiment, if it gives different readers different weights."""
    return current.experiment if current.experiment and current.experiment.measure != BLIND else None


def arm_of(experiment: Experiment, user: User) -> int:
    """The same on every page, and unrelated to the reader's arm in any other experiment."""
    digest = hashlib.sha256(f"{experiment.started.timestamp()} {user.pk}".encode()).digest()
    return int.from_bytes(digest) % len(experiment.arms)


def tuning_for(user: User | None, current: InForce) -> Tuning:
    if user and (experiment := splitting(current)):
        return Tuning.load(experiment.arms[arm_of(experiment, user)])
    return current.tuning


@transaction.atomic
def start(name: str, goal: str, arms: Sequence[Tuning], author: User) -> Experiment:
    if goal not in GOALS:
        raise Refusal(f"Choose what decides from: {', '.join(GOALS)}.")
    if goal == BLIND and len(arms) != 2:
        raise Refusal("A blind test compares exactly two arms.")
    if not 2 <= len(arms) <= len(ARM_NAMES):
        raise Refusal(f"An experiment needs from 2 to {len(ARM_NAMES)} arms.")
    for (one, first), (other, second) in combinations(zip(ARM_NAMES, arms, strict=False), 2):
        if first == second:
            raise Refusal(f"Arms {one} and {other} are the same. Change a value in one of them.")
    for arm in arms:
        arm.check()
    current = in_force()
    if current.experiment:
        raise Refusal(f"“{current.experiment.name}” is still running. End it first.")
    experiment = Experiment.objects.create(name=name, measure=goal, arms=[arm.dump() for arm in arms])
    succeed(replace(current, experiment=experiment), author, f"Started “{name}”")
    return experiment


@transaction.atomic
def end(experiment: Experiment, author: User, adopt: int | None = None) -> None:
    """Ends it if it is running, and gives everyone the weights of the arm to `adopt`."""
    current, note = in_force(), f"Ended “{experiment.name}”"
    if current.experiment == experiment:
        experiment.ended = timezone.now()
        experiment.save(update_fields=["ended"])
        # The trials hold the totals, and nothing else needs to know who saw what.
        Exposure.objects.filter(trial__experiment=experiment).delete()
        current = replace(current, experiment=None)
    elif adopt is None or arms_of(experiment)[adopt] == current.tuning:
        return
    if adopt is not None:
        current = replace(current, tuning=arms_of(experiment)[adopt])
        current.tuning.check()
        note = f"Adopted arm {ARM_NAMES[adopt]} of “{experiment.name}”"
    succeed(current, author, note)
