"""Log lines that can be pasted into a bug report.

A feed's address, a sign-in link and a mail server's URL can each hold a secret, and libraries repeat
them in their errors. So every line is cleaned here, whoever wrote it.
"""

import logging
import re
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import Resolver404, resolve

ADDRESS = re.compile(r"(?<=\w)://(?:[^\s/]*@)?(?P<host>[^\s/?#'\"]*)(?P<rest>[/?#]\S*)?")
# urllib3 names the path of a failed request apart from its host.
BARE_PATH = re.compile(r"(?<=url: )/\S*")
REQUEST_PATH = re.compile(r"(?<![^\s\"'(])/[^\s\"']*")
WEB_SERVERS = ("django", "waitress", "gunicorn")
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
SHORTEST_SECRET = 6


def without_secrets(text: str) -> str:
    """Addresses keep their scheme and host."""
    text = ADDRESS.sub(lambda found: f"://{found['host']}{'/…' if found['rest'] else ''}", text)
    text = BARE_PATH.sub("/…", text)
    for secret in (
        settings.SECRET_KEY,
        settings.MAILERS["default"].get("OPTIONS", {}).get("password"),
        settings.DATABASES["default"].get("PASSWORD"),
        urlsplit(settings.REDIS_URL).password,
    ):
        if isinstance(secret, str) and len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, "…")
    return text


def _route(path: re.Match[str]) -> str:
    """The pattern that the path matched, such as /accounts/reset/<token>/."""
    try:
        return "/" + resolve(path[0].partition("?")[0]).route
    except Resolver404:
        return "/…"


def _printable(line: str) -> str:
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], line)


class DiscreetFormatter(logging.Formatter):
    """Only a record's first line starts at the margin, so no publisher's text can pass for a record."""

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name.startswith(WEB_SERVERS):
            message = REQUEST_PATH.sub(_route, message)
        lines = [
            f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {record.name}: {message}"
        ]
        if record.exc_info and record.exc_info[1]:
            lines += self.formatException(record.exc_info).split("\n")
        return "\n  ".join(_printable(without_secrets(line)) for line in lines)
