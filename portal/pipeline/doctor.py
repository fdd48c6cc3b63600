"""Naming what is wrong with a set-up. It changes nothing, and contacts only what the settings name."""

import smtplib
import sys
from collections.abc import Callable, Iterator
from datetime import timedelta
from enum import Enum
from typing import NamedTuple

from django.conf import settings
from django.core import checks, mail
from django.db import DatabaseError, connection
from django.utils import timezone

from ingest.models import Article, Source, Stage
from portal import config
from portal.logs import without_secrets
from portal.pipeline import schema, status
from portal.site import database_trouble
from profiles.models import User
from profiles.roles import Role
from summarizer.errors import Refusal

LEAST_FREE_BYTES = 500_000_000
STUCK_AFTER = timedelta(hours=1)


class Verdict(Enum):
    OK = "ok"
    NOTE = "note"
    PROBLEM = "problem"


class Finding(NamedTuple):
    verdict: Verdict
    text: str


Findings = Iterator[Finding]


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def note(text: str) -> Finding:
    return Finding(Verdict.NOTE, text)


def problem(text: str) -> Finding:
    return Finding(Verdict.PROBLEM, text)


def examine() -> Findings:
    examinations: list[Callable[[], Findings]] = [_settings, _address, _database, _redis, _mail]
    for examination in examinations:
        try:
            yield from examination()
        except DatabaseError as error:
            yield problem(database_trouble(error))
        except Refusal as refusal:
            yield problem(str(refusal))


def _settings() -> Findings:
    yield ok(f"The data folder is {settings.DATA_DIR}.")
    if sys.platform != "win32" and settings.DATA_DIR.stat().st_mode & 0o007:
        yield note("Other users of this machine can look into the data folder. Close it with chmod 700.")
    for name, meant in config.unknown_settings().items():
        yield note(f"{name} is not a setting." + (f" Did you mean {meant[0]}?" if meant else ""))
    if networks := settings.FETCH_POLICY.allowed_networks:
        yield note(f"Sources may reach these private networks: {', '.join(map(str, networks))}.")


def _address() -> Findings:
    https = settings.PUBLIC_URL.startswith("https:")
    if https:
        yield ok(f"The site is at {settings.PUBLIC_URL}, behind a proxy.")
    elif settings.PUBLIC_URL:
        yield note("NUTGRAF_PUBLIC_URL is not HTTPS, so passwords cross the network in the clear.")
    else:
        yield ok("The site answers to this machine alone. Set NUTGRAF_PUBLIC_URL to open it to others.")
    for message in checks.run_checks(include_deployment_checks=https):
        if message.level >= checks.WARNING and not message.is_silenced():
            yield problem(f"{message.msg} ({message.id})")


def _database() -> Findings:
    with schema.schema_lock():
        applied = schema.applied_migrations()
    schema.refuse_if_newer(applied, "The database")
    if not applied >= schema.known_migrations():
        yield note("The database is new or out of date. The next command that uses it will migrate it.")
        return
    disk = status.disk_use()
    if schema.is_damaged():
        yield problem("The database is damaged. Put a backup in its place with nutgraf restore --replace.")
        return
    yield ok(
        f"The database is {connection.display_name}, and holds {status.written_size(disk.database_bytes)}."
    )
    if disk.free_bytes < LEAST_FREE_BYTES:
        yield problem(
            f"Only {status.written_size(disk.free_bytes)} are free. Make room, or lower NUTGRAF_KEEP_DAYS."
        )
    if not User.objects.filter(role=Role.ADMIN, is_active=True).exists():
        yield note("There is no admin. nutgraf serve prints a link that creates one.")
    yield from _sources()
    yield from _workers()


def _sources() -> Findings:
    total, failing = Source.objects.count(), status.failing_sources()
    if not total:
        yield note("There are no sources yet.")
    elif worst := failing.first():
        verdict = note if Source.objects.filter(paused=False, failures=0).exists() else problem
        example = f"{worst.title or worst.host}: {worst.error}"
        yield verdict(f"Failing sources: {failing.count()} of {total}. For example, {example}")
    else:
        yield ok(f"No source is failing, of {total}.")
    if aside := status.backlog().set_aside:
        yield note(
            f"Articles set aside after repeated failures: {aside}. nutgraf refresh --retry tries again."
        )


def _workers() -> Findings:
    start = "nutgraf worker and nutgraf beat" if settings.REDIS_URL else "nutgraf serve"
    if status.workers_alive():
        yield ok("The workers are running.")
        waiting = Article.objects.filter(stage__lt=Stage.READY, membership=None)
        if stuck := waiting.filter(first_seen__lt=timezone.now() - STUCK_AFTER).count():
            yield note(f"Articles that have waited for over an hour: {stuck}. The workers may be too few.")
    elif last := status.last_heartbeat():
        yield problem(f"No worker has been heard from since {last:%Y-%m-%d %H:%M} UTC. Start {start}.")
    else:
        yield note(f"No worker has run yet. Start {start}.")


def _redis() -> Findings:
    if not settings.REDIS_URL:
        return
    import redis

    from portal.pipeline.celery import QUEUES, queues_served

    if connection.vendor == "sqlite":
        yield note("REDIS_URL is set without DATABASE_URL, so every process must share this data folder.")
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5, socket_connect_timeout=5) as server:
            server.ping()
    except redis.RedisError as error:
        raise Refusal(f"The Redis of REDIS_URL cannot be used: {without_secrets(str(error))}") from error
    if unserved := sorted(set(QUEUES) - queues_served()):
        yield problem(f"No Celery worker serves these queues: {', '.join(unserved)}. Start nutgraf worker.")
    else:
        yield ok("Redis answers, and every queue has a worker.")


def _mail() -> Findings:
    if not settings.MAIL_CONFIGURED:
        yield ok("No mail is sent. Set NUTGRAF_SMTP_URL for password resets and briefings by mail.")
        return
    try:
        with mail.mailers.default:
            yield ok(f"The mail server answers. Mail is sent as {settings.DEFAULT_FROM_EMAIL}.")
    except (OSError, smtplib.SMTPException, UnicodeError) as error:
        cause = without_secrets(str(error)).rstrip(".")
        raise Refusal(f"The mail server of NUTGRAF_SMTP_URL cannot be used: {cause}.") from error
