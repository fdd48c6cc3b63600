"""Taking one's data away, and deleting the account."""

from datetime import datetime
from importlib import import_module
from typing import Any

import msgspec
from django.apps import apps
from django.utils import timezone
from django.utils.module_loading import module_has_submodule

from ingest import sql
from ingest.models import Article
from profiles.accounts import keeping_an_admin
from profiles.models import Event, Mark, User
from profiles.overview import aware, overview_of
from profiles.roles import Role
from profiles.store import dossier_of

ACCOUNT = ("username", "email", "date_joined", "last_login")
SETTINGS = ("summary_length", "summary_unit", "languages", "time_zone")


class _Mark(msgspec.Struct):
    article: int
    read_at: datetime | None
    saved_at: datetime | None
    followed_at: datetime | None
    title: str
    url: str
    outlet: str


class _Event(msgspec.Struct):
    article: int
    kind: str
    time: datetime
    dwell: float | None
    scroll: float | None
    title: str
    url: str
    outlet: str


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
        "marks": _marks(user),
        "events": _events(user),
    }
    for app in apps.get_app_configs():
        if module_has_submodule(app.module, "exports"):
            exported |= {
                name: rows(user) for name, rows in import_module(f"{app.name}.exports").EXPORTS.items()
            }
    return exported


def delete_account(user: User) -> None:
    """With all that belongs to it. The site's only admin is refused."""
    with keeping_an_admin(user):
        user.delete()


def _marks(user: User) -> list[_Mark]:
    rows = _with_articles(Mark, "read_at, saved_at, followed_at", user, order="own.id")
    return [
        _Mark(key, read and aware(read), saved and aware(saved), followed and aware(followed), *about)
        for key, read, saved, followed, *about in rows
    ]


def _events(user: User) -> list[_Event]:
    rows = _with_articles(Event, "kind, time, dwell, scroll", user, order="time")
    return [_Event(article, kind, aware(time), *rest) for article, kind, time, *rest in rows]


def _with_articles(model: type[Mark | Event], columns: str, user: User, order: str) -> list[Any]:
    """Written out, since the ORM spends most of an export on converting its thousands of times."""
    return sql.rows(
        f"SELECT article_id, {columns}, title, url, outlet FROM {model._meta.db_table} AS own "
        f"JOIN {Article._meta.db_table} AS article ON article.id = article_id "
        f"WHERE user_id = %s ORDER BY {order}",
        [user.pk],
    )
