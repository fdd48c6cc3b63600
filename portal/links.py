"""Addresses to print or mail."""

from django.conf import settings

DEFAULT_PORT = 8000


def absolute_url(path: str, port: int = DEFAULT_PORT) -> str:
    return f"{settings.PUBLIC_URL or f'http://127.0.0.1:{port}'}{path}"
