import re

import pytest
from django.test import Client

from ingest.models import Source
from portal.api.rest.api import description
from profiles.roles import Role
from tests.support.api import READ, STARRED, App, Program, story_of
from tests.support.news import COMET, FERRY
from tests.support.site import make_user, publish

LEAST_ROLE = {"sources": Role.EDITOR, "opml": Role.EDITOR, "keywords": Role.EDITOR, "weights": Role.ADMIN}


def operations(article):
    values = {"story_id": story_of(article), "article_id": article.pk, "source_id": article.source_id}
    for path, methods in description()["paths"].items():
        filled = path.format(**values, mark="saved", kind="more").removeprefix("/api/v1/")
        yield from ((method, filled) for method in methods)


def all_that_is_shown(program, app, article):
    replies = [
        program.call("GET", path, q="ferry") for method, path in operations(article) if method == "get"
    ]
    lists = ["user-info", "tag/list", "subscription/list", "unread-count", "stream/contents"]
    replies += [*map(app.get, lists), app.get("stream/contents", s=STARRED)]
    replies.append(app.client.get(f"/api/greader/reader/atom/feed/{article.source_id}"))
    return [re.sub(r'"(updated|exported)":[^,]+', "", reply.text) for reply in replies]


@pytest.mark.parametrize("role", Role, ids=lambda role: role.name.lower())
def test_every_call_admits_its_roles_and_no_others(db, role):
    article = publish(*FERRY)
    client = Program(make_user("walker", role)).client if role else Client()
    for method, path in operations(article):
        reply = client.generic(method.upper(), f"/api/v1/{path}", "{}", "application/json")
        if role >= LEAST_ROLE.get(path.split("/")[0], Role.READER):
            assert reply.status_code in (200, 202, 204, 400, 404), (method, path, reply.text)
        else:
            refusal = (403, "forbidden") if role else (401, "unauthorized")
            assert (reply.status_code, reply.json()["error"]) == refusal, (method, path)


def test_nothing_that_one_reader_does_shows_to_another_even_an_admin(reader, admin):
    ferry, comet = publish(*FERRY), publish(*COMET, outlet="Lens")
    watching = Program(admin), App(admin), ferry
    before = all_that_is_shown(*watching)
    program, app = Program(reader), App(reader)
    program("POST", "events", {"events": [{"article": ferry.pk, "kind": "read", "dwell": 60}]})
    program("PUT", f"stories/{story_of(ferry)}/followed")
    program("PATCH", "profile", {"like": ["zeppelins"]})
    program("PATCH", "me", {"summary_length": 10})
    app.write("edit-tag", i=story_of(ferry), a=[STARRED, READ, f"user/{admin.pk}/label/Mine"])
    app.write("subscription/edit", ac="edit", s=f"feed/{ferry.source_id}", t="Rag", a="user/-/label/Bin")
    app.write("subscription/edit", ac="unsubscribe", s=f"feed/{comet.source_id}")
    assert all_that_is_shown(*watching) == before
    assert "zeppelins" in "".join(all_that_is_shown(program, app, ferry))


def test_only_editors_see_a_feeds_address(reader, editor):
    article = publish(*FERRY)
    address = "https://gazette.example/feed?key=hush"
    Source.objects.update(url=address, added_url=address, title=address, site_url=address)
    assert "hush" not in "".join(all_that_is_shown(Program(reader), App(reader), article))
    assert Program(editor)("GET", "sources")["items"][0]["url"] == address
    assert App(editor).feeds()[f"feed/{article.source_id}"]["url"] == address
