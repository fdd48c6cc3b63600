"""Copying rows inside SQLite, a thousand times faster than making them."""

from django.db import connection
from django.db.models import Model


def copy_rows(model: type[Model], where: str, **changed: str) -> None:
    """Copies the rows that an SQL condition selects, with SQL expressions for the columns that differ."""
    columns = [field.column for field in model._meta.concrete_fields]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE {where}")
