"""Asking for the daily e-mail, and stopping it."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from portal.api.delivery.models import Mailing
from portal.api.delivery.schedule import latest_hour
from profiles.models import User
from summarizer.errors import Refusal


@transaction.atomic
def subscribe(user: User, hour: int, zone: str) -> None:
    """The first mail goes when that hour next comes. A day that has had its mail gets no other."""
    if not settings.MAIL_CONFIGURED:
        raise Refusal("This site cannot send mail until its operator sets NUTGRAF_SMTP_URL.")
    if not user.email:
        raise Refusal("Give your account an e-mail address first.")
    user.time_zone = zone
    user.save(update_fields=["time_zone"])
    passed, _ = latest_hour(timezone.now(), hour, zone)
    mailing, _ = Mailing.objects.select_for_update().get_or_create(user=user, defaults={"last_day": passed})
    mailing.wanted, mailing.hour, mailing.last_day = True, hour, max(mailing.last_day, passed)
    mailing.problem, mailing.not_before = "", None
    mailing.save()


def unsubscribe(user: User) -> None:
    Mailing.objects.filter(user=user).update(wanted=False, problem="")
