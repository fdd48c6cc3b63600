"""The pages that create an account and sign it in."""

from collections.abc import Callable
from functools import partial

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ingest.models import Source
from portal.access import open_to
from portal.limits import limited
from portal.reader.accounts.forms import JoinForm
from profiles import joining
from profiles.accounts import admit, draft_account
from profiles.models import User
from profiles.roles import Role
from summarizer.errors import Refusal

now_and_then = limited("attempts to create an account", "30/hour")


@open_to(Role.VISITOR)
@now_and_then
def become_owner(request: HttpRequest, token: str) -> HttpResponse:
    if not joining.is_owner_token(token):
        return dead_link(request, "The owner’s link works once. Until it is used, the terminal shows it.")
    return _join(request, "accounts/owner.html", Role.ADMIN, partial(joining.admit_owner, token=token))


@open_to(Role.VISITOR)
@now_and_then
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not (invitation := joining.invitation_for(token)):
        return dead_link(request, "An invitation works once, for a week. Ask an admin for a new one.")
    enrol = partial(joining.admit_invited, token=token)
    return _join(request, "accounts/join.html", Role(invitation.role), enrol)


@open_to(Role.VISITOR)
@now_and_then
def register(request: HttpRequest) -> HttpResponse:
    if not joining.admission().open_registration:
        return dead_link(request, "This site is private. Ask an admin for an invitation.")
    return _join(request, "accounts/join.html", Role.READER, partial(admit, role=Role.READER))


def dead_link(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "accounts/dead_link.html", {"reason": reason}, status=404)


def _join(request: HttpRequest, template: str, role: Role, enrol: Callable[[User], User]) -> HttpResponse:
    form = JoinForm(request.POST or None)
    if form.is_valid():
        typed = form.cleaned_data
        try:
            user = enrol(draft_account(typed["username"], typed["password"], typed["email"]))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            login(request, user)
            return redirect("add-sources" if user.is_editor and not Source.objects.exists() else "front")
    return render(request, template, {"form": form, "role": role.name.lower()})
