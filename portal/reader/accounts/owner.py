"""What the terminal says when the site starts."""

from django.urls import reverse

from portal.links import absolute_url
from profiles.joining import owner_token


def owner_greeting(port: int) -> str:
    greeting = f"Nutgraf is at {absolute_url('/', port)}"
    if token := owner_token():
        link = absolute_url(reverse("become-owner", args=[token]), port)
        greeting += (
            f"\n\nIt has no owner yet. Open this link to create your account; it works once:\n\n    {link}\n"
        )
    return greeting
