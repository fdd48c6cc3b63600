"""Schemathesis calls every operation, in this process and with no socket to be had."""

import os
import socket

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from portal.api.tokens import issue_token
from portal.limits import forget_limits
from tests.support.api import story_of
from tests.support.news import COMET, FERRY
from tests.support.site import publish

EXAMPLES = int(os.environ.get("API_EXAMPLES", 8))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def no_network(monkeypatch):
    attempts = []

    def refuse(*arguments, **_):
        attempts.append(arguments)
        raise OSError("This test has no network.")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    yield
    assert attempts == []


def with_real_values(case, real):
    """Made-up ids and names seldom get past the first check."""
    for part in (case.path_parameters, case.query, case.body):
        if isinstance(part, dict):
            part.update({name: value for name, value in real.items() if name in part})


def test_no_call_fails_or_breaks_the_schema(transactional_db, admin, no_network, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    article, spare = publish(*FERRY), publish(*COMET, outlet="Lens")
    real = {"story_id": story_of(article), "article_id": article.pk, "source_id": spare.source_id}
    real |= {"category": "sport", "language": "en", "cursor": "", "url": "https://gazette.example/feed"}
    headers = {"Authorization": f"Bearer {issue_token(admin, 'Schemathesis')}"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    operations = sorted(
        (each.ok() for each in schema.get_all_operations()), key=lambda it: it.method == "delete"
    )
    succeeded = set()
    for operation in operations:
        for mode in GenerationMode:
            takes_input = operation.body or operation.query or operation.path_parameters
            if mode is GenerationMode.NEGATIVE and not takes_input:
                continue

            @settings(max_examples=EXAMPLES, phases=[Phase.generate])
            @given(operation.as_strategy(generation_mode=mode), st.booleans())
            def call(case, made_up):
                forget_limits()
                if not made_up:
                    with_real_values(case, real)
                if case.call_and_validate(headers=headers, checks=CHECKS).status_code < 300:
                    succeeded.add(case.operation.label)

            call()
    assert len(succeeded) >= 0.75 * len(operations), {each.label for each in operations} - succeeded
