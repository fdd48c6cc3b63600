import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.logs import DiscreetFormatter


def logged(name, message, *arguments, error=None):
    trace = error and (type(error), error, None)
    return DiscreetFormatter().format(
        logging.LogRecord(name, logging.ERROR, "", 0, message, arguments, trace)
    )


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("fetching https://gazette.example/feeds/hunter2.xml failed", "https://gazette.example/… failed"),
        ("https://gazette.example?key=hunter2", "https://gazette.example/…"),
        ("postgres://me:hunter2@db:5432/news", "postgres://db:5432/…"),
        ("Max retries exceeded with url: /feed?key=hunter2 (Caused by", "url: /… (Caused by"),
    ],
)
def test_an_address_keeps_only_its_host_in_messages_and_tracebacks(text, kept):
    for line in (logged("ingest", "%s", text), logged("ingest", "Failed.", error=OSError(text))):
        assert kept in line
        assert "hunter2" not in line


@pytest.mark.parametrize("name", ["django.request", "django.security.csrf", "waitress", "gunicorn.error"])
def test_a_request_is_named_by_its_route(name):
    line = logged(name, "Error: %s", "/accounts/reset/3/hunter2/?next=hunter2")
    assert line.endswith("Error: /accounts/reset/<int:user_id>/<token>/")
    assert logged(name, "Not Found: %s", "/mistyped/hunter2").endswith("Not Found: /…")


def test_the_sites_own_secrets_never_appear(settings):
    settings.MAILERS = {"default": {"OPTIONS": {"password": "hunter2"}}}
    assert logged("smtplib", f"sent hunter2 and {settings.SECRET_KEY}").endswith("sent … and …")


@given(st.text())
def test_no_text_can_pass_for_a_record_or_steer_a_terminal(text):
    first, *rest = logged("ingest", "%s", f"\n\x1b{text}", error=ValueError(f"\n{text}")).splitlines()
    assert "\\n\\x1b" in first
    assert all(line.startswith("  ") for line in rest)
