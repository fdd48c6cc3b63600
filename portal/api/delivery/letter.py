"""A briefing as an e-mail."""

import textwrap
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import make_msgid, parseaddr
from typing import Any, override

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from portal.api.delivery.briefing import Briefing
from portal.api.delivery.models import Mailing
from portal.api.delivery.plain_text import story_lines
from portal.api.delivery.printable import printable
from portal.links import absolute_url

LONGEST_HEADLINE = 120
UNSUBSCRIBE = "List-Unsubscribe"


class Letter(EmailMultiAlternatives):
    @override
    def message(self, *, policy: Any = SMTP) -> EmailMessage:
        """Python would fold a long link into encoded words, which hides it from mail programs."""
        message = super().message(policy=policy.clone(refold_source="none"))
        del message[UNSUBSCRIBE]
        message.set_raw(UNSUBSCRIBE, self.extra_headers[UNSUBSCRIBE])
        return message


def letter(mailing: Mailing, briefing: Briefing) -> Letter:
    site, leave = absolute_url(""), absolute_url(reverse("unsubscribe", args=[mailing.secret]))
    text = "\n".join(story_lines(briefing.cards, site))
    context = {"briefing": briefing, "site": site, "unsubscribe": leave, "stories": text}
    headline = textwrap.shorten(printable(briefing.cards[0].title), LONGEST_HEADLINE, placeholder="…")
    message = Letter(
        f"Your {briefing.day:%A} briefing: {headline}",
        render_to_string("delivery/mail.txt", context),
        to=[mailing.user.email],
        headers={
            UNSUBSCRIBE: f"<{leave}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
            # The default would give away this machine's name.
            "Message-ID": make_msgid(domain=parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]),
        },
    )
    message.attach_alternative(render_to_string("delivery/mail.html", context), "text/html")
    return message
