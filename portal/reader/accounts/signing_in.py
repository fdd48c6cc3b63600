"""Signing in. Only failures count towards the limits, so an office behind one address is never stopped."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse

from portal.limits import TooOften, ensure_room, forgive, spend, too_often_page
from portal.reader.accounts.forms import SignInForm
from profiles.joining import admission
from profiles.models import User

FAILURES = "failed attempts to sign in"
# The first is the tight one, so that a stranger's guesses do not lock the account's owner out.
FOR_A_NAME_AT_AN_ADDRESS = "10/15 minutes"
FOR_AN_ADDRESS = "50/15 minutes"
FOR_A_NAME = "200/hour"


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        name = User.normalize_username(request.POST.get("username", "").strip()[:150]).casefold()
        address = request.META.get("REMOTE_ADDR", "")
        counters = {FOR_A_NAME_AT_AN_ADDRESS: f"{address} {name}", FOR_AN_ADDRESS: address, FOR_A_NAME: name}
        try:
            for rate, who in counters.items():
                ensure_room(FAILURES, rate, who)
        except TooOften as refusal:
            return too_often_page(request, refusal)
        form = self.get_form()
        if form.is_valid():
            forgive(FAILURES, FOR_A_NAME_AT_AN_ADDRESS, counters[FOR_A_NAME_AT_AN_ADDRESS])
            return self.form_valid(form)
        for rate, who in counters.items():
            with suppress(TooOften):
                spend(FAILURES, rate, who)
        return self.form_invalid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(admission=admission(), has_accounts=User.objects.exists(), **kwargs)
