"""A backup is the whole site as one SQLite file, whichever database it came from or goes to."""

import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from ingest.models import Article, Source
from portal.pipeline.copying import copy_from_sqlite, copy_pages, copy_to_sqlite
from portal.pipeline.leases import paused
from portal.pipeline.processes import python_running
from portal.pipeline.schema import is_damaged, migrate_if_needed, refuse_if_newer
from profiles.models import User
from summarizer.errors import Refusal

COPIES_KEPT = 2
DATABASE = "nutgraf.sqlite3"
JOBS_END_WITHIN_SECONDS = 60


def back_up(file: Path) -> None:
    """The site as of one moment, while it runs. The file appears whole or not at all."""
    if file.resolve() == _own_file().resolve():
        raise Refusal(f"{file} is the site's own database. Name another file.")
    with _refusing(f"No backup was written to {file}"), _scratch(file.parent) as draft:
        if connection.vendor == "sqlite":
            copy_pages(_own_file(), draft)
        else:
            _bring_up_to_date(draft)
            copy_to_sqlite(draft)
        with closing(sqlite3.connect(draft)) as database:
            database.execute("PRAGMA journal_mode=DELETE")  # one file, readable from read-only media
        draft.chmod(0o600)
        draft.replace(file)


def keep_a_copy(occasion: str) -> Path:
    """A backup in the data folder. Older ones of that occasion make way for it."""
    file = Path(settings.DATA_DIR, f"{occasion}-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
    back_up(file)
    for old in sorted(file.parent.glob(f"{occasion}-*.sqlite3"))[:-COPIES_KEPT]:
        old.unlink()
    return file


def restore(file: Path, replace: bool = False) -> Path | None:
    """All or nothing, while the site runs. Returns where the site that was replaced is kept, if any was."""
    with _refusing("Nothing was restored"), _scratch(settings.DATA_DIR) as staged, ExitStack() as stack:
        _stage(file, staged)
        if connection.vendor != "sqlite":
            migrate_if_needed()
        damaged = is_damaged()
        in_use = damaged or _in_use()
        if in_use and not replace:
            raise Refusal("This site is not empty. Add --replace to put the backup in its place.")
        _bring_up_to_date(staged)
        kept = None
        if damaged:
            kept = _move_aside()
        elif in_use:
            stack.enter_context(paused(JOBS_END_WITHIN_SECONDS))
            kept = keep_a_copy("before-restore")
        if connection.vendor == "sqlite":
            copy_pages(staged, _own_file())
        else:
            copy_from_sqlite(staged)
        return kept


def _stage(file: Path, staged: Path) -> None:
    try:
        copy_pages(file, staged)
        with closing(sqlite3.connect(staged)) as database:
            migrations = set(database.execute("SELECT app, name FROM django_migrations"))
            database.execute("SELECT 1 FROM ingest_source LIMIT 1")
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("some of its pages are broken")
    except sqlite3.DatabaseError as error:
        raise Refusal(f"{file} is not a whole, uncompressed Nutgraf backup: {error}.") from error
    refuse_if_newer(migrations, str(file))


def _bring_up_to_date(database: Path) -> None:
    """In a process whose site it is, because a migration may take for granted that it has the only one."""
    command, inherited = python_running("portal.pipeline.staging")
    inherited.pop("DATABASE_URL", None)
    own = {"NUTGRAF_DATA_DIR": str(database.parent), "DJANGO_SETTINGS_MODULE": "portal.settings"}
    done = subprocess.run(command, env=inherited | own, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise sqlite3.DatabaseError(done.stderr.strip().rpartition("\n")[2] or "migrating was interrupted")


def _in_use() -> bool:
    if "ingest_source" not in connection.introspection.table_names():
        return False
    return User.objects.exists() or Source.with_removed.exists() or Article.objects.exists()


def _move_aside() -> Path:
    connection.close()
    aside = _own_file().with_name(f"damaged-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{_own_file()}{suffix}").replace(f"{aside}{suffix}")
    return aside


def _own_file() -> Path:
    return Path(connection.settings_dict["NAME"])


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".nutgraf-", dir=folder) as scratch:
        yield Path(scratch, DATABASE).absolute()


@contextmanager
def _refusing(outcome: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0]
        raise Refusal(f"{outcome}: {cause.rstrip('.')}.") from error
