"""The pages that change a password or an e-mail address, and that recover an account."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from portal.access import SignedInRequest, open_to
from portal.limits import limited
from portal.reader.accounts.forms import ChangeEmailForm, ChangePasswordForm, ForgottenForm, NewPasswordForm
from portal.reader.accounts.joining import dead_link
from portal.reader.accounts.resetting import account_to_reset, mail_reset_links
from profiles.models import User
from profiles.roles import Role

few_guesses = limited("attempts to change your account", "10/15 minutes")


@open_to(Role.READER)
@few_guesses
def change_password(request: SignedInRequest) -> HttpResponse:
    form = ChangePasswordForm(request.user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    _set_password(request, request.user, form.cleaned_data["password"])
    update_session_auth_hash(request, request.user)
    return redirect("change-password")


@open_to(Role.READER)
@few_guesses
def change_email(request: SignedInRequest) -> HttpResponse:
    form = ChangeEmailForm(request.user, request.POST or None, initial={"email": request.user.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form, "can_mail": settings.MAIL_CONFIGURED})
    request.user.email = form.cleaned_data["email"]
    request.user.save(update_fields=["email"])
    messages.success(request, f"Your address has been {'saved' if request.user.email else 'removed'}.")
    return redirect("change-email")


@open_to(Role.VISITOR)
@limited("requests for a new password", "10/hour")
def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST or None)
    if not (settings.MAIL_CONFIGURED and form.is_valid()):
        return render(
            request, "accounts/forgotten.html", {"form": form, "can_mail": settings.MAIL_CONFIGURED}
        )
    mail_reset_links(form.cleaned_data["who"], int(request.get_port()))
    messages.success(request, "If that account has an e-mail address, a link is on its way to it.")
    return redirect("login")


@open_to(Role.VISITOR)
@limited("attempts to set a password", "20/hour")
def reset_password(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    if not (user := account_to_reset(user_id, token)):
        return dead_link(
            request, "A link that sets a password works once, for three days. Ask for a new one."
        )
    form = NewPasswordForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form, "account": user})
    _set_password(request, user, form.cleaned_data["password"])
    login(request, user)
    return redirect("front")


def _set_password(request: HttpRequest, user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    messages.success(request, "Your password has been changed, and your other browsers are signed out.")
    if user.tokens.exists():
        messages.warning(request, render_to_string("accounts/tokens_kept.html"))
