"""What the Connect page shows of feeds and mail."""

from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse

from portal.access import SignedInRequest
from portal.api.delivery.forms import ScheduleForm
from portal.api.delivery.models import FeedKey, Mailing
from portal.api.origin import site_of
from portal.reader.masthead import edition_of
from profiles.marks import marked

MOST_FOLLOWED_LISTED = 50

register = template.Library()


@register.simple_tag
def feed_addresses(request: SignedInRequest) -> list[tuple[str, str]]:
    """Each feed's name and address; none until the reader has asked for them."""
    if not (key := FeedKey.objects.filter(user=request.user).first()):
        return []
    edition, site = edition_of(request), site_of(request)

    def address(feed: str, *which: object) -> str:
        return site + reverse(f"{feed}-feed", args=[key.secret, *which])

    marks = marked(request.user, "followed").filter(article__membership__isnull=False)
    titles = marks.order_by("-followed_at").values_list("article__membership__story", "article__title")
    followed = dict(titles[:MOST_FOLLOWED_LISTED])
    return [
        ("Front page", address("front")),
        ("Saved stories", address("saved")),
        *((name.capitalize(), address("category", name)) for name in edition.lists.categories.values()),
        *((f"Following: {title}", address("story", story)) for story, title in followed.items()),
    ]


@register.simple_tag
def mail_settings(request: SignedInRequest) -> dict[str, Any]:
    mailing = Mailing.objects.filter(user=request.user).first() or Mailing()
    return {
        "possible": settings.MAIL_CONFIGURED,
        "links_travel": bool(settings.PUBLIC_URL),
        "mailing": mailing,
        "form": ScheduleForm(initial={"hour": mailing.hour, "time_zone": request.user.time_zone or "UTC"}),
    }
