"""Links that set a new password. They go to the account's own address or to the terminal, never to a page."""

import logging
import threading
from contextlib import suppress

from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse

from portal.limits import TooOften, spend
from portal.links import absolute_url
from profiles.accounts import find_account
from profiles.models import User

MAILS_TO_AN_ADDRESS = "5/hour"

log = logging.getLogger(__name__)


def reset_link(user: User, port: int | None) -> str:
    """Works for three days, or until the account's next sign-in or new password."""
    token = default_token_generator.make_token(user)
    return absolute_url(reverse("reset-password", args=[user.pk, token]), port)


def account_to_reset(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if default_token_generator.check_token(user, token) else None


def mail_reset_links(name_or_address: str, port: int) -> None:
    """Neither its result nor the wait for the mail server tells the caller whether the account exists."""
    named = find_account(name_or_address)
    matching = User.objects.filter(Q(email__iexact=name_or_address) | Q(pk=named.pk if named else None))
    for user in matching.filter(is_active=True).exclude(email=""):
        with suppress(TooOften):
            spend("reset mails", MAILS_TO_AN_ADDRESS, user.email.lower())
            body = render_to_string("accounts/reset_mail.txt", {"user": user, "link": reset_link(user, port)})
            mail = EmailMessage("Set a new Nutgraf password", body, to=[user.email])
            threading.Thread(target=_send, args=(mail,), daemon=True).start()


def _send(mail: EmailMessage) -> None:
    try:
        mail.send()
    except OSError as error:
        log.error("A password reset could not be mailed (%s). Check NUTGRAF_SMTP_URL.", type(error).__name__)
