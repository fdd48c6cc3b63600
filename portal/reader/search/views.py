"""The search page."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import render

from portal.access import SignedInRequest, open_to
from portal.editions.search import STORIES_CLUSTERED, search
from portal.limits import SEARCHES, limited
from portal.reader.masthead import edition_of
from portal.reader.search.models import sections_of
from portal.reader.search.saving import tidied
from profiles.roles import Role


@open_to(Role.READER)
@limited(*SEARCHES, methods=["GET"])
def results(request: SignedInRequest) -> HttpResponse:
    typed = tidied(request.GET.get("q", ""))
    context: dict[str, Any] = {"typed": typed}
    if typed:
        context |= listing(request, typed, latest=request.GET.get("order") == "latest")
        context["kept"] = next((each for each in sections_of(request.user) if each.query == typed), None)
    return render(request, "search/results.html", context)


def listing(request: SignedInRequest, typed: str, latest: bool) -> dict[str, Any]:
    """What search/listing.html needs."""
    topic = request.GET.get("topic", "")
    page = search(edition_of(request), typed, request.GET.get("after", ""), topic=topic, latest=latest)
    asked = urlencode({name: request.GET[name] for name in ("q", "order") if name in request.GET})
    return {
        "page": page,
        "topic": topic,
        "latest": latest,
        "most_counted": STORIES_CLUSTERED,
        # For a link to each topic, the querystring tag would take longer than the search itself.
        "unnarrowed": f"{request.path}?{asked}".removesuffix("?"),
        "narrowed_to": f"?{asked}&topic=" if asked else "?topic=",
    }
