import pytest

from ingest.models import Source
from portal.desk.changes import undo
from portal.desk.models import Change
from portal.editions.tuning import in_force
from tests.support.api import Program
from tests.support.categories import VAGUE, filed
from tests.support.site import publish

FEED = "https://gazette.example/feed.xml"


@pytest.fixture
def api(admin):
    return Program(admin)


def test_a_source_is_added_changed_and_removed_and_each_step_can_be_undone(api, admin):
    added = api.call("POST", "sources", {"url": FEED, "title": "Gazette", "category": "Sport"})
    assert (added.status_code, added.json()["category"], added.json()["state"]) == (201, "sport", "checking")
    assert api.call("POST", "sources", {"url": FEED}).status_code == 200
    path = f"sources/{added.json()['id']}"
    changed = api("PATCH", path, {"paused": True, "category": ""})
    assert (changed["state"], changed["category"], changed["title"]) == ("paused", "", "Gazette")
    api("DELETE", path)
    assert api.call("GET", path).status_code == 404
    changes = list(Change.objects.order_by("-pk"))
    verbs = ["Removed", "Changed", "Added"]
    assert [each.description for each in changes] == [f"{verb} the source “Gazette”" for verb in verbs]
    for change in changes[:2]:
        undo(admin, change)
    assert api("GET", path).items() >= {"url": FEED, "category": "sport", "state": "checking"}.items()


@pytest.mark.parametrize("body", [{"url": "nowhere"}, {"url": FEED, "category": "knitting"}])
def test_a_bad_source_is_not_added(api, body):
    assert api.call("POST", "sources", body).status_code == 400
    assert not Source.objects.exists()


def test_a_decision_on_keywords_is_previewed_saved_and_reset(api):
    article = publish(*VAGUE)
    before = filed(article)
    decision = {"category": "sport", "action": "add", "words": ["kettle", "lane"], "weight": 100}
    preview = api("POST", "keywords", decision | {"preview": True})
    assert (preview["moves"], preview["items"][0]["weight"]) == ([article.pk], 100)
    assert (filed(article), Change.objects.count()) == (before, 0)
    api("POST", "keywords", decision)
    listed = api.all_of("keywords", category="sport", show="decided", limit=1)
    assert [(each["word"], each["ruling"]) for each in listed] == [("kettle", "added"), ("lane", "added")]
    api("POST", "keywords", {"category": "sport", "action": "move", "words": ["kettle"], "to": "health"})
    assert api("GET", "keywords", category="health", q="kettle")["items"][0]["weight"] == 100
    api("POST", "keywords", decision | {"action": "reset"})
    assert api.all_of("keywords", category="sport", show="decided") == []


def test_a_colleagues_decision_is_not_overwritten(api, editor):
    seen = api("GET", "keywords", category="sport")["latest_change"]
    ban = {"category": "sport", "action": "ban", "words": ["goal"], "seen": seen}
    Program(editor)("POST", "keywords", ban)
    assert (
        api.call("POST", "keywords", ban | {"action": "reweight", "weight": 5}).json()["error"] == "conflict"
    )


def test_weights_are_changed_guarded_and_rolled_back(api):
    original = api("GET", "weights")
    assert api("PATCH", "weights", {"b": 3, "note": "More"}) == original | {"b": 3, "version": 1}
    assert in_force().tuning.weights.b == 3
    assert api.call("PATCH", "weights", {"a": 2, "based_on": 0}).status_code == 409
    assert "0 (off)" in api.call("PATCH", "weights", {"a": 0.5}).json()["message"]
    assert api("POST", "weights/rollback", {"version": 0}) == original | {"version": 2}
    notes = [each["note"] for each in api.all_of("weights/versions", limit=1)]
    assert notes == ["Rolled back to version 0", "More"]
