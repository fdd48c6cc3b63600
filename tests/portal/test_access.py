"""Walks every URL as each role, so a new one must say whom it is for."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from profiles.roles import Role
from tests.support.news import FERRY
from tests.support.site import make_user, publish

PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
LEAST_ROLE = {"desk/": Role.EDITOR, "profile/": Role.READER, "documents/": Role.READER}


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern), entry.callback


def example(route, article):
    by_name = {"article_id": article.pk, "story_id": article.membership.story_id, "category": "sport"}
    by_type = {"int": 1, "uuid": "00000000-0000-0000-0000-000000000000"}
    return "/" + PARAMETER.sub(lambda found: str(by_name.get(found[2]) or by_type.get(found[1], "x")), route)


def test_every_url_states_its_role():
    assert [route for route, view in routes() if not hasattr(view, "access")] == []
    for route, view in routes():
        assert all(
            view.access.role >= role for start, role in LEAST_ROLE.items() if route.startswith(start)
        ), route


@pytest.mark.parametrize("role", Role, ids=lambda role: role.name.lower())
def test_every_url_admits_its_roles_and_no_others(client, db, role):
    article = publish(*FERRY)
    user = make_user("walker", role) if role else None
    for route, view in routes():
        if user:
            client.force_login(user)
        path = example(route, article)
        if role >= view.access.role:
            reply = client.get(path)
            assert reply.status_code < 500, path
            assert reply.status_code != 403, path
            assert not reply.get("Location", "").startswith("/accounts/login/?next="), path
            continue
        for reply in (client.get(path), client.post(path)):
            if view.access.by_token:
                assert reply.status_code in (401, 403, 404, 405), path
            elif user:
                assert reply.status_code == 403, path
            else:
                assert reply.url.startswith("/accounts/login/"), path


def test_opening_a_buttons_address_says_what_it_is(client, reader):
    client.force_login(reader)
    reply = client.get("/mark-all-read/", headers={"Accept": "text/html"})
    assert (reply.status_code, reply["Allow"]) == (405, "POST")
    assert "belongs to a button" in reply.text
