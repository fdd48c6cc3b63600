"""Bringing the database up to this version of the code."""

import logging
import pkgutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection

from portal.config import alone_in
from portal.pipeline.milestones import reach, reached
from summarizer.errors import Refusal

MIGRATED = "migrated"
ADVISORY_LOCK = int.from_bytes(b"nutgraf")

Migrations = set[tuple[str, str]]
log = logging.getLogger(__name__)


def known_migrations() -> Migrations:
    """By file name: Django's own loader imports them all, which would slow every command's start."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def applied_migrations() -> Migrations:
    with connection.cursor() as cursor:
        if "django_migrations" not in connection.introspection.table_names(cursor):
            return set()
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def refuse_if_newer(migrations: Migrations, what: str) -> None:
    ours = {app.label for app in apps.get_app_configs() if not app.name.startswith("django.")}
    if unknown := sorted(found for found in migrations - known_migrations() if found[0] in ours):
        raise Refusal(f"{what} is from a newer Nutgraf (it has {'.'.join(unknown[0])}). Upgrade this one.")


@contextmanager
def schema_lock() -> Iterator[None]:
    """Of the processes that start together, one migrates and the others wait."""
    if connection.vendor == "sqlite":
        with alone_in(settings.DATA_DIR, "schema"):
            yield
        return
    with closing(connection.copy()) as session, session.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        yield


def migrate_if_needed() -> None:
    with schema_lock():
        applied = applied_migrations()
        refuse_if_newer(applied, "The database")
        # Without the milestone, a first start was stopped before its starter rows were written.
        if not applied >= known_migrations() or not reached(MIGRATED):
            call_command("migrate", verbosity=0, skip_checks=True)
            reach(MIGRATED)


def is_damaged() -> bool:
    if connection.vendor != "sqlite":
        return False
    try:
        with connection.cursor() as cursor:
            return bool(cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except DatabaseError as error:
        if isinstance(error.__cause__, sqlite3.OperationalError):  # locked or full, but not damaged
            raise
        return True


def copy_before_migrating(plan: Sequence[object] = (), **_: Any) -> None:
    if plan and connection.vendor == "sqlite" and applied_migrations():
        from portal.pipeline.backups import keep_a_copy

        log.info("The database was copied to %s before migrating.", keep_a_copy("before-migration"))
