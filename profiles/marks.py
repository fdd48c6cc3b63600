"""What each reader has read, saved and followed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import batched
from typing import Any, Literal, get_args

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone
from msgspec import json

from ingest import sql
from ingest.models import Article
from profiles.models import Mark, User

Kind = Literal["read", "saved", "followed"]
BATCH = 2000
# A reader may have marked thousands, and fetching a row for each would take longer than the rest of a page.
IDS_OF_EACH_KIND = {
    vendor: ", ".join(f"{joined} FILTER (WHERE {kind}_at IS NOT NULL)" for kind in get_args(Kind))
    for vendor, joined in (
        ("sqlite", "group_concat(article_id)"),
        ("postgresql", "string_agg(article_id::text, ',')"),
    )
}
MARK = f"""
    INSERT INTO {Mark._meta.db_table} AS mark (user_id, article_id, published, {{column}})
    SELECT %s, id, published, %s FROM {Article._meta.db_table} WHERE id IN {{articles}} ORDER BY id
    ON CONFLICT (user_id, article_id) DO UPDATE SET {{column}} = excluded.{{column}}
    WHERE mark.{{column}} IS NULL
"""
UNMARK = f"""
    UPDATE {Mark._meta.db_table} SET {{column}} = NULL
    WHERE user_id = %s AND article_id IN {{articles}} AND {{column}} IS NOT NULL
"""


def set_marks(user: User, article_ids: Iterable[int], kind: Kind, on: bool = True) -> None:
    """Teaches the profile nothing. A mark that is already set keeps its time."""
    column, now = f"{kind}_at", sql.moment(timezone.now())
    for batch in batched(article_ids, BATCH):
        statement = (MARK if on else UNMARK).format(column=column, articles=sql.listed(batch))
        sql.rows(statement, [user.pk, now] if on else [user.pk])


def marked(user: User, kind: Kind) -> QuerySet[Mark]:
    return user.marks.filter(**{f"{kind}_at__isnull": False})


@dataclass(frozen=True, slots=True)
class Marks:
    """One reader's marks on some articles, as sets of ids."""

    read: set[int] = field(default_factory=set)
    saved: set[int] = field(default_factory=set)
    followed: set[int] = field(default_factory=set)

    @classmethod
    def since(cls, user: User | None, published: datetime) -> Marks:
        return cls._where(user, "published >= %s", [sql.moment(published)])

    @classmethod
    def on(cls, user: User | None, article_ids: Sequence[int]) -> Marks:
        return cls._where(user, f"article_id IN {sql.listed(article_ids)}", [])

    @classmethod
    def _where(cls, user: User | None, condition: str, values: list[Any]) -> Marks:
        if user is None:
            return cls()
        select = f"SELECT {IDS_OF_EACH_KIND[connection.vendor]} FROM {Mark._meta.db_table}"
        [kinds] = sql.rows(f"{select} WHERE user_id = %s AND {condition}", [user.pk, *values])
        return cls(*(set(json.decode(f"[{ids or ''}]")) for ids in kinds))
