"""Taking one's data away, and deleting the account."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from itertools import product
from typing import Any

from django.apps import apps
from django.db import connection
from django.utils import timezone
from django.utils.module_loading import module_has_submodule

from ingest import sql
from ingest.models import Article
from profiles.accounts import keeping_an_admin
from profiles.models import Event, Mark, User
from profiles.overview import overview_of
from profiles.roles import Role
from profiles.store import dossier_of

ACCOUNT = ("username", "email", "date_joined", "last_login")
SETTINGS = ("summary_length", "summary_unit", "languages", "time_zone")
WITH_ARTICLE = f"AS own JOIN {Article._meta.db_table} AS about ON about.id = article_id WHERE user_id = %s"
MARKS = f"""
    SELECT article_id AS article, read_at, saved_at, followed_at, title, url, outlet
    FROM {Mark._meta.db_table} {WITH_ARTICLE} ORDER BY own.id
"""
EVENTS = f"""
    SELECT article_id AS article, kind, time, dwell, scroll, title, url, outlet
    FROM {Event._meta.db_table} {WITH_ARTICLE} ORDER BY time
"""


def export_of(user: User) -> dict[str, Any]:
    """All that the site holds about a reader, as values that msgspec can encode, with no password or token.

    An app adds its own through an `exports` module with `EXPORTS = {name: function of the user}`.
    """
    dossier = dossier_of(user)
    exported = {
        "exported": timezone.now(),
        "account": {name: getattr(user, name) for name in ACCOUNT} | {"role": Role(user.role).name.lower()},
        "settings": {name: getattr(user, name) for name in SETTINGS},
        "profile": overview_of(user, dossier),
        "profile_as_stored": {"learned": dossier.profile, "notebook": dossier.notebook},
        "marks": records(MARKS, user, times=("read_at", "saved_at", "followed_at")),
        "events": records(EVENTS, user, times=("time",)),
    }
    return exported | {name: rows(user) for name, rows in _exports_of_apps().items()}


def records(query: str, user: User, times: Sequence[str] = ()) -> list[dict[str, Any]]:
    """The rows of a written-out query for this reader's id, by column. An export makes a dozen of them."""
    with connection.cursor() as cursor:
        cursor.execute(query, [user.pk])
        columns = [column[0] for column in cursor.description]
        found = [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]
    for record, column in product(found, times):
        if record[column]:
            record[column] = sql.aware(record[column])
    return found


def delete_account(user: User) -> None:
    """With all that belongs to it. The site's only admin is refused."""
    with keeping_an_admin(user):
        user.delete()


@cache
def _exports_of_apps() -> dict[str, Callable[[User], object]]:
    having = (app for app in apps.get_app_configs() if module_has_submodule(app.module, "exports"))
    return {
        name: rows for app in having for name, rows in import_module(f"{app.name}.exports").EXPORTS.items()
    }
