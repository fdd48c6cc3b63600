"""Where the addresses that are handed to apps and feed readers begin."""

from django.conf import settings
from django.http import HttpRequest


def site_of(request: HttpRequest) -> str:
    """Without a public URL it is what the caller typed, since a container may have mapped the port."""
    return settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")
