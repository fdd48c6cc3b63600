"""What the top of every page shows."""

from functools import cache, partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from portal.access import signed_in
from portal.editions.edition import Edition
from portal.editions.experiments.blind import is_time_to_ask
from portal.editions.experiments.exposures import wants_answers


def edition_of(request: HttpRequest) -> Edition:
    """The request's one edition, so that its view and its masthead share their queries."""
    if "edition" not in vars(request):
        vars(request)["edition"] = Edition(signed_in(request))
    edition: Edition = vars(request)["edition"]
    return edition


def masthead(request: HttpRequest) -> dict[str, Any]:
    """Each value is worked out only if the page uses it."""
    edition = partial(edition_of, request)
    return {
        "demo": settings.DEMO,
        "menu": lambda: edition().lists.categories.values(),
        "asks_useful": cache(lambda: (user := edition().user) and wants_answers(user, edition().in_force)),
        "blind_test_due": lambda: (user := edition().user) and is_time_to_ask(user),
    }
