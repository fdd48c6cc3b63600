"""The front page and the category pages."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from portal.access import open_to
from portal.editions.front_page import Section, front_page
from portal.pipeline.status import counts
from portal.reader.masthead import edition_of
from profiles.moves import name_after
from profiles.roles import Role

LOOK_AGAIN_SECONDS = 10


@open_to(Role.READER, public_summaries=True)
def front(request: HttpRequest, category: str = "") -> HttpResponse:
    edition = edition_of(request)
    if category and category not in edition.lists.categories.values():
        if (renamed := name_after(edition.outlook.common.moves, category)) not in edition.lists.ids:
            raise Http404
        return redirect("category", renamed)
    section = Section(category, latest=request.GET.get("order") == "latest", with_read="read" in request.GET)
    cursor = request.GET.get("after", "")
    page = front_page(edition, section, cursor)
    links = {
        "ranked": _query(replace(section, latest=False)),
        "latest": _query(replace(section, latest=True)),
        "read": _query(replace(section, with_read=not section.with_read)),
        "next": _query(section, page.cursor),
    }
    context: dict[str, Any] = {"section": section, "page": page, "first_page": not cursor, "links": links}
    context |= {"window": edition.window, "window_days": settings.WINDOW_DAYS}
    context["muted"] = category in edition.outlook.muted_categories
    if category and not page.cards:
        context["nothing_filed"] = not edition.window.candidates.categories.mask(category).any()
    site = context["site"] = {} if edition.window.stories else counts()
    response = render(request, "news/front.html", context)
    if site.get("pending"):
        response["Refresh"] = LOOK_AGAIN_SECONDS
    return response


def _query(section: Section, cursor: str = "") -> str:
    parts = {"order": section.latest and "latest", "read": section.with_read and "1", "after": cursor}
    return urlencode({name: value for name, value in parts.items() if value})
