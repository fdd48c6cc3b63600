"""Saved searches, each a section of the reader's own."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from portal.access import SignedInRequest, open_to
from portal.reader.search.saving import save_search
from portal.reader.search.views import listing
from profiles.roles import Role


@open_to(Role.READER)
def show(request: SignedInRequest, section_id: int) -> HttpResponse:
    saved = get_object_or_404(request.user.saved_searches, pk=section_id)
    context = {"saved_search": saved, **listing(request, saved.query, latest=True)}
    return render(request, "search/section.html", context)


@open_to(Role.READER)
@require_POST
def add(request: SignedInRequest) -> HttpResponse:
    return redirect(save_search(request.user, request.POST.get("q", ""), request.POST.get("name", "")).path)


@open_to(Role.READER)
@require_POST
def remove(request: SignedInRequest, section_id: int) -> HttpResponse:
    saved = get_object_or_404(request.user.saved_searches, pk=section_id)
    saved.delete()
    messages.success(request, f"The section “{saved.name}” is removed. You can save this search again.")
    return redirect(reverse("search", query={"q": saved.query}))
