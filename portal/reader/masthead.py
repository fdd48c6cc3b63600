"""What the top of every page shows."""

from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from portal.access import signed_in
from portal.editions.edition import Edition


def edition_of(request: HttpRequest) -> Edition:
    """The request's one edition, so that its view and its masthead share their queries."""
    edition: Edition = request.__dict__.setdefault("edition", Edition(signed_in(request)))
    return edition


def masthead(request: HttpRequest) -> dict[str, Any]:
    return {"demo": settings.DEMO, "menu": cache(lambda: list(edition_of(request).lists.categories.values()))}
