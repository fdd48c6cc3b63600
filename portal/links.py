"""Addresses to print or mail."""

from django.conf import settings


def absolute_url(path: str, port: int | None = None) -> str:
    return f"{settings.PUBLIC_URL or f'http://127.0.0.1:{port or settings.PORT}'}{path}"
