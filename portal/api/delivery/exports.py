"""What delivery holds about a reader, for their export. The secrets stay out of it."""

from typing import Any

from portal.api.delivery.models import FeedKey, Mailing
from profiles.models import User


def personal_feeds(user: User) -> list[dict[str, Any]]:
    return [dict(row) for row in FeedKey.objects.filter(user=user).values("made")]


def daily_email(user: User) -> list[dict[str, Any]]:
    columns = ("wanted", "hour", "last_day", "problem", "covered")
    return [dict(row) for row in Mailing.objects.filter(user=user).values(*columns)]


EXPORTS = {"personal_feeds": personal_feeds, "daily_email": daily_email}
