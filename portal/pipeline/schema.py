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
from django.db import connection
from django.utils import timezone

from portal.config import alone_in
from portal.pipeline.milestones import reach, reached
from summarizer.errors import Refusal

COPIES_KEPT = 2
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


def copy_before_migrating(plan: Sequence[object] = (), **_: Any) -> None:
    if plan and connection.vendor == "sqlite" and applied_migrations() and _has_been_used():
        log.info("The database was copied to %s before migrating.", copy_sqlite("before-migration"))


def _has_been_used() -> bool:
    return "pipeline_milestone" in connection.introspection.table_names()


def copy_sqlite(occasion: str) -> Path:
    """A consistent copy beside the database, even while others write. Older copies make way for it."""
    file = Path(connection.settings_dict["NAME"])
    copy = file.with_name(f"{occasion}-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
    draft = file.with_name(f"{occasion}.partial")
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(file, timeout=60)) as source, closing(sqlite3.connect(draft)) as target:
            source.backup(target)
        draft.replace(copy)
    except (OSError, sqlite3.Error) as error:
        draft.unlink(missing_ok=True)
        raise Refusal(f"Nothing was changed, as the database could not be copied first: {error}.") from error
    for old in sorted(file.parent.glob(f"{occasion}-*.sqlite3"))[:-COPIES_KEPT]:
        old.unlink()
    return copy
