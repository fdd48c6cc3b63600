"""Taking one's data away, and deleting the account."""

from importlib import import_module
from typing import Any

import msgspec
from django.apps import apps
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import module_has_submodule

from profiles.accounts import keeping_an_admin
from profiles.models import User
from profiles.overview import overview_of
from profiles.roles import Role
from profiles.store import dossier_of

ACCOUNT = ("username", "email", "date_joined", "last_login")
SETTINGS = ("summary_length", "summary_unit", "languages", "time_zone")


def export_of(user: User) -> dict[str, Any]:
    """All that the site holds about a reader, as plain values, with no password or token.

    An app adds its own through an `exports` module with `EXPORTS = {name: function of the user}`.
    """
    about = {"title": F("article__title"), "url": F("article__url"), "outlet": F("article__outlet")}
    dossier = dossier_of(user)
    exported = {
        "exported": timezone.now(),
        "account": {name: getattr(user, name) for name in ACCOUNT} | {"role": Role(user.role).name.lower()},
        "settings": {name: getattr(user, name) for name in SETTINGS},
        "profile": overview_of(user, dossier),
        "profile_as_stored": {"learned": dossier.profile, "notebook": dossier.notebook},
        "marks": list(
            user.marks.order_by("pk").values("article", "read_at", "saved_at", "followed_at", **about)
        ),
        "events": list(
            user.events.order_by("time").values("article", "kind", "time", "dwell", "scroll", **about)
        ),
    }
    for app in apps.get_app_configs():
        if module_has_submodule(app.module, "exports"):
            exported |= {
                name: rows(user) for name, rows in import_module(f"{app.name}.exports").EXPORTS.items()
            }
    plain: dict[str, Any] = msgspec.to_builtins(exported)
    return plain


def delete_account(user: User) -> None:
    """With all that belongs to it. The site's only admin is refused."""
    with keeping_an_admin(user):
        user.delete()
