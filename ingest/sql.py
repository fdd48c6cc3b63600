"""Written-out queries, for what runs on every page or for every article.

The ORM takes about ten times as long to build a small query as the database takes to answer it.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import connection


def rows(statement: str, parameters: Sequence[Any] = ()) -> list[Any]:
    """A statement that changes rows gives those that it is RETURNING, if any."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchall() if cursor.description else []


def listed(ids: Iterable[int]) -> str:
    """What follows IN."""
    return f"({', '.join(map(str, map(int, ids))) or 'NULL'})"


def moment(time: datetime | None) -> object:
    """As the database stores it."""
    return connection.ops.adapt_datetimefield_value(time)
