"""The page that gives a reader their tokens, the addresses, and the steps for their app."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from portal.access import SignedInRequest, open_to
from portal.api.models import LONGEST_NAME
from portal.api.origin import site_of
from portal.api.tokens import issue_token
from profiles.roles import Role
from summarizer.errors import Refusal


@open_to(Role.READER)
def connect(request: SignedInRequest) -> HttpResponse:
    """A new token is in the answer to the form itself: a redirect would have to store it on the way."""
    secret, error = "", None
    if request.method == "POST":
        try:
            secret = issue_token(request.user, request.POST.get("name", ""))
        except Refusal as refusal:
            error = refusal
    context = {
        "secret": secret,
        "error": error,
        "tokens": request.user.tokens.order_by("-pk"),
        "longest_name": LONGEST_NAME,
        "site": site_of(request),
        "is_local": not settings.PUBLIC_URL,
        "window_days": f"{settings.WINDOW_DAYS:g}",
    }
    response = render(request, "connect.html", context, status=400 if error else 200)
    response["Cache-Control"] = "no-store"
    return response


@open_to(Role.READER)
@require_POST
def revoke(request: SignedInRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=token_id)
    token.delete()
    messages.success(request, f"Revoked “{token.name}”. Whatever used it is signed out.")
    return redirect("connect")
