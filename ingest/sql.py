"""Written-out queries, for what runs on every page or for every article.

The ORM takes about ten times as long to build a small query as the database takes to answer it.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

LARGEST_ID = 2**63 - 1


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


def aware(time: datetime) -> datetime:
    """A written-out query's times are in UTC, but SQLite's do not say so."""
    return datetime.combine(time, time.time(), UTC)


def update(row: Model, changes: Mapping[str, object], **expected: int) -> bool:
    """Stores the changes and says so, unless the row has gone or no longer holds what is expected."""
    fields = {field.attname: field for field in row._meta.concrete_fields}
    assignments = ", ".join(f'"{name}" = %s' for name in changes)
    conditions = "".join(f' AND "{name}" = {value:d}' for name, value in expected.items())
    statement = f"UPDATE {row._meta.db_table} SET {assignments} WHERE id = %s{conditions} RETURNING id"
    database = connections[DEFAULT_DB_ALIAS]
    values = [fields[name].get_db_prep_save(value, database) for name, value in changes.items()]
    return bool(rows(statement, [*values, row.pk]))
