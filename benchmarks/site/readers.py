"""A few readers live through three weeks on the real learning code. The rest are copies of them."""

import random
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from benchmarks.site.copying import copy_rows
from benchmarks.site.folders import Size
from ingest.models import Article
from portal.editions import actions
from profiles.accounts import create_account
from profiles.lessons import Signal
from profiles.marks import set_marks
from profiles.models import Event, Mark, StoredProfile, User
from profiles.reading import record
from profiles.roles import Role
from tests.support.deployment import PASSWORD

DAYS = 21
SHOWN_A_DAY, READ_A_DAY = 24, 8
FONDNESS = 5
# A copy has the whole profile, but only the latest of the events and marks.
ROWS_A_COPY = 50


def teach_model_readers(size: Size) -> None:
    """Also makes "admin", who has read as much as they have."""
    password = make_password(PASSWORD)
    for name in ("admin", *size.model_readers):
        user = create_account(name, None, Role.ADMIN if name == "admin" else Role.READER)
        User.objects.filter(pk=user.pk).update(password=password, welcomed=True, time_zone="UTC")
        _live(user, random.Random(name))


def _live(user: User, chance: random.Random) -> None:
    now, favourites = timezone.now(), set()
    for days_ago in range(DAYS - 1, -1, -1):
        sitting = now - timedelta(days=days_ago)
        latest = Article.objects.filter(published__lte=sitting).order_by("-published")[:500]
        category_of = dict(latest.values_list("pk", "filing__category"))
        favourites = favourites or set(chance.choices(list(category_of.values()), k=3))
        shown = chance.sample(list(category_of), min(SHOWN_A_DAY, len(category_of) // 4 + 1))
        shown.sort(key=lambda key: chance.random() * (FONDNESS if category_of[key] in favourites else 1))
        reading = len(shown) * READ_A_DAY // SHOWN_A_DAY + 1
        read, passed = shown[-reading:], shown[:-reading]
        record(user, read, Signal.READ, chance.uniform(40, 150), 100, sitting)
        record(user, passed, Signal.SKIP, time=sitting)
        actions.mark_read(user, read)
        record(user, read[-1:], Signal.SAVE, time=sitting)
        set_marks(user, read[-1:], "saved")
        if days_ago % 4 == 0:
            set_marks(user, read[:1], "followed")


@transaction.atomic
def copy_readers(size: Size) -> None:
    models = list(User.objects.filter(username__in=size.model_readers).values_list("pk", flat=True))
    latest = {
        (model, rows): ", ".join(map(str, found.values_list("pk", flat=True)[:ROWS_A_COPY]))
        for model in models
        for rows in (Event, Mark)
        for found in [rows.objects.filter(user=model).order_by("-pk")]
    }
    for number in range(len(models) + 1, size.readers + 1):
        model, new = models[number % len(models)], str(max(models) + number)
        copy_rows(User, f"id = {model}", id=new, username=f"'reader{number}'")
        copy_rows(StoredProfile, f"user_id = {model}", user_id=new)
        for rows in (Event, Mark):
            copy_rows(rows, f"id IN ({latest[model, rows]})", id="NULL", user_id=new)
