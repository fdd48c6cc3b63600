"""Saved stories, followed stories, and history."""

from django.http import HttpResponse
from django.shortcuts import render

from portal.access import SignedInRequest, open_to
from portal.editions.shelves import shelf
from portal.reader.masthead import edition_of
from profiles.marks import Kind
from profiles.roles import Role

TITLES = {"saved": "Saved", "followed": "Following", "read": "History"}


@open_to(Role.READER)
def shelf_page(request: SignedInRequest, kind: Kind) -> HttpResponse:
    page = shelf(edition_of(request), kind, request.GET.get("after", ""))
    return render(request, "news/shelf.html", {"kind": kind, "title": TITLES[kind], "page": page})
