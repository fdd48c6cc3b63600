"""Pausing, resetting, exporting and leaving."""

import msgspec
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from portal.access import SignedInRequest, open_to
from portal.limits import EXPORTS, limited
from portal.reader.masthead import edition_of
from profiles import choosing, leaving
from profiles.roles import Role
from summarizer.errors import Refusal


@open_to(Role.READER)
def data(request: SignedInRequest) -> HttpResponse:
    return _page(request)


@open_to(Role.READER)
@require_POST
def pause(request: SignedInRequest) -> HttpResponse:
    on = "resume" not in request.POST
    choosing.pause(request.user, on)
    messages.success(request, "Learning is paused." if on else "Nutgraf is learning from your reading again.")
    return redirect("your-data")


@open_to(Role.READER)
@require_POST
def reset(request: SignedInRequest) -> HttpResponse:
    choosing.reset(request.user, keep_choices="choices" not in request.POST)
    messages.success(request, "Your profile starts afresh.")
    return redirect("profile")


@open_to(Role.READER)
@limited(*EXPORTS, methods=("GET", "HEAD", "POST"))
def export(request: SignedInRequest) -> HttpResponse:
    content = msgspec.json.format(msgspec.json.encode(leaving.export_of(request.user)))
    headers = {"Content-Disposition": 'attachment; filename="nutgraf.json"', "Cache-Control": "no-store"}
    return HttpResponse(content, content_type="application/json", headers=headers)


@open_to(Role.READER)
@require_POST
@limited("attempts to delete the account", "10/15 minutes")
def delete(request: SignedInRequest) -> HttpResponse:
    user = request.user
    try:
        if user.has_usable_password() and not user.check_password(request.POST.get("password", "")):
            raise Refusal("That is not your password. Nothing was deleted.")
        leaving.delete_account(user)
    except Refusal as refusal:
        return _page(request, refusal)
    logout(request)
    messages.success(request, "Your account and all that belonged to it are deleted.")
    return redirect("login")


def _page(request: SignedInRequest, error: Refusal | None = None) -> HttpResponse:
    context = {"tab": "data", "paused": edition_of(request).outlook.choices.paused, "error": error}
    return render(request, "profile/data.html", context, status=400 if error else 200)
