"""The weights and the method that every reader's summaries are made with."""

from dataclasses import asdict, replace
from datetime import datetime
from typing import Annotated

from ninja import Query
from pydantic import Field

from portal.api.rest.roles import Call, Calls
from portal.api.rest.shapes import Given, Line, Page, Paging, Shown
from portal.api.rest.summaries import MethodName
from portal.editions.models import WeightsVersion
from portal.editions.tuning import InForce, Tuning, in_force, roll_back, set_tuning
from profiles.roles import Role
from summarizer.weights import LARGEST

calls = Calls("Weights", Role.ADMIN)

Weight = Annotated[float, Field(ge=0, le=LARGEST)]
Number = Annotated[int, Field(ge=0, le=2**31 - 1)]


class Weights(Shown):
    version: int
    """0 is what Nutgraf comes with."""
    k1: float
    k2: float
    a: float
    b: float
    method: str


class Version(Weights):
    note: str
    author: str
    created: datetime


class Versions(Page):
    items: list[Version]


class Succession(Given):
    based_on: Number | None = None
    """The version that you last saw. If another is in force by now, the answer is 409."""

    def version_seen(self, current: InForce) -> int:
        return current.version if self.based_on is None else self.based_on


class WeightsChange(Succession):
    k1: Weight | None = None
    """For every keyword."""
    k2: Weight | None = None
    """Added for a keyword in the headline."""
    a: Weight | None = None
    """For the category's keywords: 0 is off, or from 1 up."""
    b: Weight | None = None
    """For the reader's keywords: 0 is off, or from 1 up."""
    method: MethodName | None = None
    note: Line = ""


class Rollback(Succession):
    version: Number


@calls.get("/weights", response=Weights)
def get_weights(request: Call) -> Weights:
    """Those in force."""
    current = in_force()
    return Weights.model_validate(_flat(current.version, current.tuning))


@calls.patch("/weights", response=Weights)
def change_weights(request: Call, given: WeightsChange) -> Weights:
    """Makes a new version, which readers get on their next page. What is left out stays as it is."""
    current, changes = in_force(), given.model_dump(include={"k1", "k2", "a", "b"}, exclude_none=True)
    tuning = Tuning(replace(current.tuning.weights, **changes), given.method or current.tuning.method)
    set_tuning(tuning, request.auth, given.version_seen(current), given.note)
    return get_weights(request)


@calls.get("/weights/versions", response=Versions)
def list_versions(request: Call, asked: Query[Paging]) -> Versions:
    """The newest first."""
    rows, cursor = asked.newest_first(WeightsVersion.objects.all())
    items = [vars(row) | _flat(row.number, Tuning.load(row.tuning)) for row in rows]
    return Versions.model_validate({"items": items, "cursor": cursor})


@calls.post("/weights/rollback", response=Weights)
def roll_back_weights(request: Call, given: Rollback) -> Weights:
    """Puts an earlier version's values in force, as a new version."""
    roll_back(given.version, request.auth, given.version_seen(in_force()))
    return get_weights(request)


def _flat(version: int, tuning: Tuning) -> dict[str, object]:
    return asdict(tuning.weights) | {"version": version, "method": tuning.method}
