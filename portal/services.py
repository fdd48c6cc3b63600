"""The settings that are addresses. They may hold passwords, so no message repeats one."""

import re
from email.headerregistry import Address
from email.utils import parseaddr
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url

from portal.config import setting
from summarizer.errors import Refusal

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
# The cache is small because each of many threads has one, which any other's write empties.
SQLITE_PRAGMAS = ("journal_mode=WAL", "journal_size_limit=33554432", "cache_size=-400")
SMTP_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}


class Mail(NamedTuple):
    """The options of Django's SMTP backend, for which TLS means STARTTLS."""

    host: str = ""
    port: int = 25
    username: str = ""
    password: str = ""
    use_tls: bool = False
    use_ssl: bool = False


def _address(name: str, example: str, *schemes: str, needs_host: bool = True) -> SplitResult | None:
    if not (typed := setting(name)):
        return None
    try:
        parts = urlsplit(typed)
        if parts.scheme in schemes and parts.port != 0 and (parts.hostname or not needs_host):
            return parts
    except ValueError:
        pass
    hint = " In a password, write / ? # and @ as %2F %3F %23 and %40." if "@" in typed else ""
    raise Refusal(f"{name} must look like {example}.{hint}")


def public_url() -> str:
    """Spelled as a browser spells its Origin header."""
    parts = _address("NUTGRAF_PUBLIC_URL", "https://news.example.org", "https", "http")
    if not parts:
        return ""
    try:
        host = parts.netloc.lower().encode("idna").decode()
    except UnicodeError:
        host = ""
    if parts.path.strip("/") or parts.query or parts.fragment or not re.fullmatch(r"[a-z0-9.:\[\]-]+", host):
        raise Refusal("NUTGRAF_PUBLIC_URL must be a host with no path, such as https://news.example.org.")
    return f"{parts.scheme}://{host.removesuffix(':443' if parts.scheme == 'https' else ':80')}"


def redis_url() -> str:
    parts = _address("REDIS_URL", "redis://:password@host:6379/0", "redis", "rediss")
    if parts and not re.fullmatch(r"/?\d*", parts.path):
        raise Refusal("REDIS_URL must end in a database's number, as in redis://host:6379/0.")
    return parts.geturl() if parts else ""


def database(data_dir: Path) -> dict[str, Any]:
    example = "postgres://user:password@host:5432/nutgraf"
    if parts := _address("DATABASE_URL", example, "postgres", "postgresql", needs_host=False):
        if not parts.path.strip("/"):
            raise Refusal(f"DATABASE_URL must end in the database's name, as in {example}.")
        found = dj_database_url.parse(setting("DATABASE_URL"), conn_max_age=600, conn_health_checks=True)
        return {**found, "OPTIONS": {"connect_timeout": 10, **found.get("OPTIONS", {})}}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_dir / "nutgraf.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "cached_statements": 48,
            "init_command": "; ".join(f"PRAGMA {each}" for each in SQLITE_PRAGMAS),
        },
    }


def mail() -> Mail:
    """smtp:// insists on STARTTLS, except on this machine, where there is no wire to listen on."""
    parts = _address("NUTGRAF_SMTP_URL", "smtp://user:password@mail.example.org:587", *SMTP_PORTS)
    if not parts:
        return Mail()
    scheme = "smtps" if parts.port == SMTP_PORTS["smtps"] else parts.scheme
    if scheme == "smtp" and parts.hostname in LOOPBACK_NAMES:
        scheme = "smtp+plain"
    return Mail(
        host=parts.hostname or "",
        port=parts.port or SMTP_PORTS[scheme],
        username=unquote(parts.username or ""),
        password=unquote(parts.password or ""),
        use_tls=scheme == "smtp",
        use_ssl=scheme == "smtps",
    )


def sender(server: Mail, site_url: str) -> str:
    """Most mail servers send only as the account that signed in."""
    if typed := setting("NUTGRAF_MAIL_FROM"):
        name, address = parseaddr(typed)
        user, _, domain = address.rpartition("@")
        if not (user and domain and typed.isprintable()):
            raise Refusal("NUTGRAF_MAIL_FROM must look like Nutgraf <news@example.org>.")
        # Django refuses a name such as Example.org News, unless it is quoted.
        return str(Address(name, user, domain))
    own = f"nutgraf@{urlsplit(site_url).hostname or 'localhost'}"
    return f"Nutgraf <{server.username if '@' in server.username else own}>"
