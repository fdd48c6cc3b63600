"""What programs and feed apps have left with a reader's account, for their export."""

from typing import Any

from django.db.models import F

from profiles.models import User


def tokens(user: User) -> list[dict[str, Any]]:
    return [dict(row) for row in user.tokens.order_by("pk").values("name", "created")]


def folders(user: User) -> list[dict[str, Any]]:
    return [dict(row) for row in user.arrangements.order_by("pk").values("source", "title", "folder")]


def labels(user: User) -> list[dict[str, Any]]:
    rows = user.labels.order_by("pk").values("name", title=F("article__title"), url=F("article__url"))
    return [dict(row) for row in rows]


EXPORTS = {"tokens": tokens, "feed_app_folders": folders, "feed_app_labels": labels}
