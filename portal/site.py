"""Opening the site from outside a web server."""

import gc
import os
import sys
from typing import Any

from summarizer.errors import Refusal

# A thread that holds SQLite's write lock should not wait long for the interpreter's.
WORKER_SWITCH_SECONDS = 0.001


def start_django(worker: bool = False) -> None:
    import django
    from django.db.backends.signals import connection_created

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
    django.setup()
    if worker:
        gc.freeze()  # or the imported code is searched for cycles again and again, and once more at the exit
        sys.setswitchinterval(WORKER_SWITCH_SECONDS)
        connection_created.connect(_tune_for_work)


def _tune_for_work(connection: Any, **_: Any) -> None:
    if connection.vendor == "sqlite":
        # A power cut may undo a worker's last steps, which it then repeats. Readers' writes are synced.
        connection.connection.execute("PRAGMA synchronous=NORMAL")
        # Some builds write zeros over all that is deleted, which here is every fetched page.
        connection.connection.execute("PRAGMA secure_delete=FAST")


def open_site(worker: bool = False) -> None:
    """Starts Django, creating the data folder and migrating the database if that is needed."""
    start_django(worker)
    from django.db import DatabaseError

    from portal.pipeline.schema import migrate_if_needed

    try:
        migrate_if_needed()
    except DatabaseError as error:
        raise Refusal(database_trouble(error)) from error


def database_trouble(error: Exception) -> str:
    from django.db import connection

    from portal.logs import without_secrets

    sqlite = connection.vendor == "sqlite"
    place = connection.settings_dict["NAME"] if sqlite else "that DATABASE_URL names"
    cause = without_secrets(str(error).strip().partition("\n")[0])
    return f"The database {place} cannot be used: {cause.rstrip('.')}."
