"""Muting words, sources and categories, after a look at what that would hide."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from ingest.models import Source
from portal.access import SignedInRequest, open_to
from portal.reader.masthead import edition_of
from profiles import choosing
from profiles.overview import described, hidden_by, source_names
from profiles.roles import Role
from summarizer.errors import Refusal

STORIES_PREVIEWED = 10


@open_to(Role.READER)
def mutes(request: SignedInRequest) -> HttpResponse:
    outlook = edition_of(request).outlook
    kind, value = request.GET.get("kind"), request.GET.get("value", "")
    context: dict[str, Any] = {
        "tab": "mutes",
        "mutes": described([each for each in outlook.choices.mutes if each.holds(outlook.now)]),
        "typed": value if kind == "word" else "",
    }
    if kind:
        try:
            return render(request, "profile/preview.html", context | _preview(request, kind, value))
        except Refusal as refusal:
            context["error"] = refusal
    context["sources"] = source_names(Source.objects.all())
    return render(request, "profile/mutes.html", context, status=400 if kind else 200)


@open_to(Role.READER)
@require_POST
def mute(request: SignedInRequest) -> HttpResponse:
    span = choosing.WEEK if request.POST.get("span") == "week" else None
    made = choosing.mute(request.user, request.POST.get("kind", ""), request.POST.get("value", ""), span)
    messages.success(request, f"Muted “{described([made])[0].name}” for {'a week' if span else 'good'}.")
    return redirect("mutes")


@open_to(Role.READER)
@require_POST
def unmute(request: SignedInRequest) -> HttpResponse:
    kind, _, value = request.POST.get("mute", "").partition(":")
    choosing.unmute(request.user, kind, value)
    messages.success(request, "Unmuted.")
    return redirect("mutes")


def _preview(request: SignedInRequest, kind: str, value: str) -> dict[str, Any]:
    proposed, window = choosing.proposed_mute(request.user, kind, value), edition_of(request).window
    hidden = hidden_by(proposed, window.candidates)
    return {
        "proposed": described([proposed])[0],
        "hidden": len(hidden),
        "total": len(window.stories),
        "reports": [window.stories[key].reports[0] for key in hidden[:STORIES_PREVIEWED]],
        "others": max(len(hidden) - STORIES_PREVIEWED, 0),
    }
