"""Accounts, roles and invitations.

Nothing here shows what anyone has read, or sets another's password or e-mail address.
"""

from datetime import datetime
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.timezone import get_current_timezone
from django.views.decorators.http import require_POST, require_safe

from portal.access import SignedInRequest, open_to
from portal.asking import go_back, text_in
from portal.desk.changes import Draft, changing
from portal.desk.people import editing
from portal.links import absolute_url
from portal.refusals import refusals_as_notices
from profiles import accounts, joining
from profiles.leaving import delete_account
from profiles.models import Invitation, User
from profiles.roles import Role
from summarizer.errors import Refusal

PEOPLE_A_PAGE = 40
ROLES = [(role.value, role.name.capitalize()) for role in Role if role]


class Person(NamedTuple):
    pk: int
    username: str
    role: int
    is_active: bool
    joined: datetime


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=ROLES, coerce=lambda value: Role(int(value)))


class InvitationForm(RoleForm):
    note = forms.CharField(label="Who it is for (a note to yourself)", required=False, max_length=200)
    field_order = ["note"]


@open_to(Role.ADMIN)
@require_safe
def people(request: SignedInRequest) -> HttpResponse:
    query = text_in(request.GET, "q")
    found = User.objects.filter(username__icontains=query) if query else User.objects.all()
    listed = found.order_by("-role", "username").values_list(
        "pk", "username", "role", "is_active", "date_joined"
    )
    page, zone = Paginator(listed, PEOPLE_A_PAGE).get_page(request.GET.get("page")), get_current_timezone()
    context = {
        "tab": "people",
        "query": query,
        "page": page,
        "people": [
            Person(pk, name, role, active, joined.astimezone(zone)) for pk, name, role, active, joined in page
        ],
        "roles": ROLES,
        "invitation_form": InvitationForm(),
        "invitations": [(row, Role(row.role).name.lower()) for row in joining.open_invitations()],
        "admission": joining.admission(),
    }
    return render(request, "desk/people/people.html", context)


@open_to(Role.ADMIN)
@require_POST
def change_account(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    with refusals_as_notices(request):
        with changing(request.user) as change:
            done = _change(change, person, request.POST.get("action", ""), RoleForm(request.POST))
        messages.success(request, done)
        if person.pk == request.user.pk and not accounts.admins().filter(pk=person.pk).exists():
            return redirect("front")
    return go_back(request, "/desk/people/")


def _change(change: Draft, person: User, action: str, form: RoleForm) -> str:
    name = person.username
    match action:
        case "role" if form.is_valid():
            editing.set_role(change, person, form.cleaned_data["role"])
            return f"{name} now has the role of {form.cleaned_data['role'].name.lower()}."
        case "suspend":
            editing.set_suspended(change, person, True)
            return f"{name} is suspended. Their data is kept."
        case "restore":
            editing.set_suspended(change, person, False)
            return f"{name} can sign in again."
        case "delete" if person.is_active:
            raise Refusal(f"Suspend {name} before deleting the account.")
        case "delete":
            delete_account(person)
            return f"{name} has been deleted, with all their data."
    raise Refusal("Choose a role or an action from the page.")


@open_to(Role.ADMIN)
@require_POST
def invite(request: SignedInRequest) -> HttpResponse:
    form = InvitationForm(request.POST)
    if not form.is_valid():
        raise Refusal("Choose a role, and keep the note to 200 characters.")
    token = joining.invite(form.cleaned_data["role"], form.cleaned_data["note"])
    link = absolute_url(reverse("accept-invitation", args=[token]), int(request.get_port()))
    messages.success(request, render_to_string("desk/people/invited.html", {"link": link}))
    return redirect("people")


@open_to(Role.ADMIN)
@require_POST
def withdraw(request: SignedInRequest, invitation_id: int) -> HttpResponse:
    Invitation.objects.filter(pk=invitation_id).delete()
    messages.success(request, "That invitation no longer works.")
    return redirect("people")


@open_to(Role.ADMIN)
@require_POST
def set_admission(request: SignedInRequest) -> HttpResponse:
    joining.set_admission("open_registration" in request.POST, "public_summaries" in request.POST)
    messages.success(request, "Saved who may come in.")
    return redirect("people")
