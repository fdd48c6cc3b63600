"""One's own account and profile. No call names another reader."""

from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

import msgspec
from django.db import transaction
from django.http import HttpResponse
from ninja import Query
from pydantic import Field

from portal.api.rest.roles import Call, Calls
from portal.api.rest.shapes import Given, Id, Line, Shown
from portal.limits import EXPORTS, caller, spend
from portal.reader.news.preferences import LENGTH_LIMITS, time_zones
from profiles import choosing
from profiles.choices import MuteKind
from profiles.interests import Maturity
from profiles.leaving import export_of
from profiles.lessons import Signal
from profiles.models import User
from profiles.overview import overview_of
from profiles.roles import Role
from summarizer.errors import Refusal

calls = Calls("Your profile", Role.READER)

Lines = Annotated[list[Line], Field(max_length=50)]
Language = Annotated[str, Field(pattern="^[a-z]{2,3}$")]


class Account(Shown):
    username: str
    role: Literal["reader", "editor", "admin"] = Field(validation_alias="role_name")
    summary_length: int
    summary_unit: Literal["words", "characters"]
    languages: list[str]
    """Empty means all."""
    time_zone: str

    @classmethod
    def of(cls, user: User) -> Account:
        return cls.model_validate(vars(user) | {"role_name": user.get_role_display()})


class Settings(Given):
    summary_length: int | None = None
    summary_unit: Literal["words", "characters"] | None = None
    languages: Annotated[list[Language], Field(max_length=50)] | None = None
    time_zone: Line | None = None
    """Such as Europe/Lisbon."""


class Lesson(Shown):
    title: str
    signal: Signal
    time: datetime
    article: int | None
    """Null once the article has been pruned."""


class Interest(Shown):
    word: str
    strength: float
    """From 0 to 1."""
    pinned: bool
    taught_by: list[Lesson]


class CategoryInterest(Shown):
    name: str
    share: float
    """Of your reading."""
    chosen: bool


class Mute(Shown):
    kind: MuteKind
    value: str
    name: str
    until: datetime | None


class Profile(Shown):
    maturity: Maturity
    paused: bool
    positive: list[Interest]
    negative: list[Interest]
    removed: list[str]
    categories: list[CategoryInterest]
    mutes: list[Mute]

    @classmethod
    def of(cls, user: User) -> Profile:
        return cls.model_validate(overview_of(user))


class Choices(Given):
    paused: bool | None = None
    """While it is true, nothing that you do is recorded for learning."""
    categories: Lines | None = None
    """Replaces the categories that you want more of."""
    like: Lines = []
    """Words or phrases to pin on the positive list."""
    dislike: Lines = []
    unpin: Lines = []
    remove: Lines = []
    """Words to keep off both lists, whatever you read."""
    restore: Lines = []


class MuteQuery(Shown):
    kind: MuteKind
    value: Line
    """As your profile lists it."""


class NewMute(Given):
    kind: MuteKind
    value: Line | Id
    """A word or phrase, a category's name, or a source's id."""
    days: Annotated[int, Field(ge=1, le=3650)] | None = None
    """Without it, for good."""


class Reset(Given):
    keep_choices: bool = True
    """Your pins, mutes and chosen categories."""


@calls.get("/me", response=Account)
def get_account(request: Call) -> Account:
    """Whose token this is, and their settings."""
    return Account.of(request.auth)


@calls.patch("/me", response=Account)
def change_settings(request: Call, given: Settings) -> Account:
    """What is left out stays as it is."""
    user, changes = request.auth, given.model_dump(exclude_none=True)
    unit = given.summary_unit or user.summary_unit
    least, most = LENGTH_LIMITS[unit]
    if not least <= changes.get("summary_length", user.summary_length) <= most:
        raise Refusal(f"Give a summary_length from {least} to {most:,} {unit}.")
    if given.time_zone is not None and given.time_zone not in time_zones():
        raise Refusal(f"“{given.time_zone}” is not a time zone, such as Europe/Lisbon or UTC.")
    User.objects.filter(pk=user.pk).update(**changes)
    user.refresh_from_db()
    return Account.of(user)


@calls.get("/profile", response=Profile)
def get_profile(request: Call) -> Profile:
    """Your keywords with the reading that taught them, your categories and your mutes."""
    return Profile.of(request.auth)


@calls.patch("/profile", response=Profile)
def change_profile(request: Call, given: Choices) -> Profile:
    """All of it is done, or none."""
    user = request.auth
    edits = (
        (choosing.unpin, given.unpin),
        (choosing.remove_keyword, given.remove),
        (choosing.restore_keyword, given.restore),
    )
    with transaction.atomic():
        if given.paused is not None:
            choosing.pause(user, given.paused)
        if given.categories is not None:
            choosing.choose_categories(user, given.categories)
        for edit, words in edits:
            for word in words:
                edit(user, word)
        for phrases, liked in ((given.like, True), (given.dislike, False)):
            if phrases:
                choosing.pin(user, phrases, liked)
    return Profile.of(user)


@calls.post("/profile/mutes", response=Profile)
def mute(request: Call, given: NewMute) -> Profile:
    """Hides stories from you everywhere, feed apps included."""
    choosing.mute(request.auth, given.kind, given.value, timedelta(given.days) if given.days else None)
    return Profile.of(request.auth)


@calls.delete("/profile/mutes", response=Profile)
def unmute(request: Call, asked: Query[MuteQuery]) -> Profile:
    """Lifts a mute, if there is one."""
    choosing.unmute(request.auth, asked.kind, asked.value)
    return Profile.of(request.auth)


@calls.post("/profile/reset", response=Profile)
def reset_profile(request: Call, given: Reset) -> Profile:
    """Forgets what was learned. Read marks and saved stories stay."""
    choosing.reset(request.auth, given.keep_choices)
    return Profile.of(request.auth)


@calls.get("/profile/export", response=dict[str, Any])
def export_everything(request: Call) -> HttpResponse:
    """All that the site holds about you, with no password or token."""
    spend(*EXPORTS, caller(request))
    return HttpResponse(msgspec.json.encode(export_of(request.auth)), content_type="application/json")
