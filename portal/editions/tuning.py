"""The weights and the method that summaries are made with, and their history."""

from dataclasses import dataclass, field
from functools import lru_cache

import msgspec
from django.db import IntegrityError, transaction

from ingest import sql
from portal.editions.models import Experiment, WeightsVersion
from profiles.models import User
from summarizer import Brief, Refusal, Weights, summarize_coverage
from summarizer.analysis import analyse
from summarizer.coverage import Coverage


class Overtaken(Refusal):
    def __init__(self) -> None:
        super().__init__("Another admin has changed the weights since you last looked. Look, then try again.")


@dataclass(frozen=True, slots=True)
class Tuning:
    weights: Weights = field(default_factory=Weights)
    method: str = "nutgraf"

    def __str__(self) -> str:
        each = self.weights
        return f"{self.method}, k1 = {each.k1:g}, k2 = {each.k2:g}, A = {each.a:g}, B = {each.b:g}"

    def check(self) -> None:
        """Refuses a method that this machine cannot run, before any reader depends on it."""
        sample = Coverage([analyse("Rivers flood valleys. Streams feed rivers.", language="en")])
        summarize_coverage(sample, Brief(weights=self.weights, method=self.method))

    def dump(self) -> object:
        return msgspec.to_builtins(self)

    @classmethod
    def load(cls, stored: object) -> Tuning:
        return msgspec.convert(stored, cls)


@dataclass(frozen=True, slots=True)
class InForce:
    version: int = 0
    tuning: Tuning = field(default_factory=Tuning)
    experiment: Experiment | None = None


AS_SHIPPED = InForce()


def in_force() -> InForce:
    latest = sql.rows(f"SELECT number, created FROM {WeightsVersion._meta.db_table} ORDER BY 1 DESC LIMIT 1")
    return _version(*latest[0]) if latest else AS_SHIPPED


@lru_cache(maxsize=1)
def _version(number: int, created: object) -> InForce:
    """`created` tells it from the version with that number in a restored database."""
    version = WeightsVersion.objects.select_related("experiment").get(number=number)
    return InForce(number, Tuning.load(version.tuning), version.experiment)


def succeed(current: InForce, author: User, note: str) -> None:
    """Puts `current` in force as the version after its own, unless someone else got there first."""
    try:
        with transaction.atomic():
            WeightsVersion.objects.create(
                number=current.version + 1,
                tuning=current.tuning.dump(),
                experiment=current.experiment,
                note=note,
                author=author.username,
            )
    except IntegrityError:
        raise Overtaken from None


def set_tuning(tuning: Tuning, author: User, based_on: int, note: str = "") -> None:
    tuning.check()
    current = in_force()
    if based_on != current.version:
        raise Overtaken
    succeed(InForce(based_on, tuning, current.experiment), author, note)


def roll_back(number: int, author: User, based_on: int) -> None:
    """Version 0 is what Nutgraf comes with."""
    earlier = WeightsVersion.objects.filter(number=number).first()
    if number and not earlier:
        raise Refusal(f"There is no version {number} of the weights.")
    tuning = Tuning.load(earlier.tuning) if earlier else Tuning()
    set_tuning(tuning, author, based_on, f"Rolled back to version {number}")
