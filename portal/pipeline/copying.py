"""Copying a whole site from one database to another: every installed model, whatever it is."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import batched
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Field, JSONField, Model

FILE = "file"
ROWS_AT_A_TIME = 100


def stored_models() -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def copy_pages(source: Path, target: Path) -> None:
    """SQLite's own copy, which is one transaction on each side."""
    with (
        closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True, timeout=60)) as reading,
        closing(sqlite3.connect(target, timeout=60)) as writing,
    ):
        reading.backup(writing)


def copy_to_sqlite(file: Path) -> None:
    with _attached(file), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        _replace_rows(DEFAULT_DB_ALIAS, FILE)


def copy_from_sqlite(file: Path) -> None:
    with _attached(file):
        _replace_rows(FILE, DEFAULT_DB_ALIAS)


@contextmanager
def _attached(file: Path) -> Iterator[None]:
    given = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    connections.settings[FILE] = connections.configure_settings(given)[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


def _replace_rows(source: str, target: str) -> None:
    """Both databases check foreign keys only on commit, so the order of the tables is free."""
    models, operations = stored_models(), connections[target].ops
    with transaction.atomic(target), connections[target].cursor() as cursor:
        for statement in operations.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            _copy_rows(model, source, target)
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    """Not by bulk_create, which would stamp `auto_now` columns afresh."""
    database = connections[target]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    table = database.ops.quote_name(model._meta.db_table)
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    places = f"({', '.join(['%s'] * len(fields))})"
    stored = model._base_manager.using(source).order_by().values_list(*(field.attname for field in fields))
    rows = stored.iterator(ROWS_AT_A_TIME)
    with database.cursor() as cursor:
        for batch in batched(rows, ROWS_AT_A_TIME):
            values = [_for(database, *cell) for row in batch for cell in zip(fields, row, strict=True)]
            cursor.execute(
                f"INSERT INTO {table} ({columns}) VALUES {', '.join([places] * len(batch))}", values
            )


def _for(database: Any, field: Field[Any, Any], value: Any) -> Any:
    if isinstance(field, JSONField) and not field.null:
        return field.get_db_prep_value(value, database)  # here None is JSON's null
    if isinstance(value, str):
        value = value.replace("\0", "")  # SQLite stores what PostgreSQL cannot
    return field.get_db_prep_save(value, database)
