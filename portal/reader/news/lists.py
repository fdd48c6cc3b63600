"""The front page and the category pages."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from portal.access import open_to
from portal.editions.front_page import Section, front_page
from portal.reader.masthead import edition_of
from profiles.roles import Role


@open_to(Role.READER, public_summaries=True)
def front(request: HttpRequest, category: str = "") -> HttpResponse:
    edition = edition_of(request)
    if category and category not in edition.lists.categories.values():
        raise Http404
    section = Section(category, latest=request.GET.get("order") == "latest", with_read="read" in request.GET)
    cursor = request.GET.get("after", "")
    page = front_page(edition, section, cursor)
    context = {"section": section, "page": page, "first_page": not cursor, "window": edition.window}
    return render(request, "news/front.html", context)
