"""Sending each reader's e-mail at most once a day.

A day is claimed, by one conditional UPDATE, before its mail is handed over. So a crash at the wrong
moment loses that mail and never repeats it. The claim is given back only if the server says "later".
"""

import logging
import smtplib
import time
from contextlib import suppress
from datetime import date, timedelta

from django.conf import settings
from django.core.mail import EmailMessage, mailers
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.utils import timezone

from portal.api.delivery.briefing import briefing_for, covered_after
from portal.api.delivery.letter import letter
from portal.api.delivery.models import Mailing
from portal.api.delivery.schedule import day_due
from portal.editions.edition import Edition
from portal.pipeline.jobs import report_failure, reporting_failure

# Other chores wait for this one; whoever is left over is served by its next run.
MOST_SECONDS = 60
RETRY_AFTER = timedelta(minutes=15)

log = logging.getLogger(__name__)


class ServerAway(Exception):
    """Nobody's mail can go."""


def days_due() -> dict[int, date]:
    """By reader, the day whose mail should go now."""
    if not settings.MAIL_CONFIGURED:
        return {}
    now, due = timezone.now(), {}
    schedules = _waiting().order_by("pk").values_list("pk", "hour", "user__time_zone", "last_day")
    for reader, hour, zone, last_day in schedules:
        with reporting_failure(f"The briefing of account {reader}"):
            if day := day_due(now, hour, zone, last_day):
                due[reader] = day
    return due


def send_due_briefings() -> None:
    deadline = time.monotonic() + MOST_SECONDS
    for reader, day in days_due().items():
        if time.monotonic() > deadline:
            return
        try:
            send_briefing(reader, day)
        except ServerAway as error:
            log.error("The mail server cannot be used (%s). Check NUTGRAF_SMTP_URL.", error)
            _put_off(reader, "The site’s mail server could not be reached.")
            return
        except Exception as error:
            report_failure(f"The briefing of account {reader}", error)
            _put_off(reader, "The briefing could not be made.")


def send_briefing(reader: int, day: date) -> None:
    unsent = _waiting().filter(pk=reader, last_day__lt=day)
    if not (mailing := unsent.select_related("user").first()):
        return
    edition = Edition(mailing.user)
    briefing = briefing_for(edition, day, mailing.covered)
    if not briefing.cards:
        unsent.update(last_day=day, problem="")
        return
    message = letter(mailing, briefing)
    server = mailers.default
    try:
        try:
            server.open()
        except OSError as error:
            raise ServerAway(type(error).__name__) from error
        covered = covered_after(briefing, mailing.covered, edition)
        # No join here: with one, PostgreSQL would not test the condition again after waiting for the row.
        claim = Mailing.objects.filter(pk=reader, wanted=True, last_day__lt=day)
        if claim.update(last_day=day, covered=covered, problem="", not_before=None):
            _hand_over(server, message, mailing)
    finally:
        with suppress(OSError):
            server.close()


def _hand_over(server: BaseEmailBackend, message: EmailMessage, before: Mailing) -> None:
    row = Mailing.objects.filter(pk=before.pk)
    try:
        server.send_messages([message])
    except (OSError, ValueError) as error:
        code = _reply_code(error)
        log.warning("The briefing of account %d was not taken (%s).", before.pk, code or type(error).__name__)
        if 400 <= code < 500:
            row.update(last_day=before.last_day, covered=before.covered)
            _put_off(before.pk, f"The mail server asked us to try later (code {code}).")
        else:
            why = f"The mail server refused it (code {code})." if code else "Sending it broke off."
            row.update(covered=before.covered, problem=why)


def _reply_code(error: Exception) -> int:
    """Zero if the server gave no answer, in which case it may have the mail."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return next(code for code, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0


def _waiting() -> QuerySet[Mailing]:
    wanted = Mailing.objects.filter(wanted=True, user__is_active=True)
    return wanted.exclude(user__email="").exclude(not_before__gt=timezone.now())


def _put_off(reader: int, problem: str) -> None:
    Mailing.objects.filter(pk=reader).update(not_before=timezone.now() + RETRY_AFTER, problem=problem)
