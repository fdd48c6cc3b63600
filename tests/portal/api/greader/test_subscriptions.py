from ingest.models import Source
from portal.desk.models import Change
from portal.pipeline.subscriptions import category_names
from profiles.overview import overview_of
from tests.support.api import STARRED, App
from tests.support.news import COMET, FERRY
from tests.support.site import publish

NEW = "https://lantern.example/feed.xml"
OPML = """<opml version="2.0"><body>
<outline text="Sport"><outline text="Scores" xmlUrl="https://scores.example/?a=1&amp;b=2"/></outline>
<outline text="Hobbies"><outline text="Yarn" xmlUrl="https://yarn.example/feed"/></outline>
</body></opml>"""


def shelved(app):
    return {feed["title"]: feed["categories"][0]["label"] for feed in app.feeds().values()}


def test_unsubscribing_mutes_and_subscribing_again_unmutes(reader):
    stream, app = f"feed/{publish(*FERRY).source_id}", App(reader)
    stand_in = app.feeds()[stream]["url"]
    app.write("subscription/edit", ac="unsubscribe", s=stream)
    assert (app.feeds(), app.ids(), Source.objects.count()) == ({}, [], 1)
    assert [mute.name for mute in overview_of(reader).mutes] == ["The Test Gazette"]
    assert app.post("subscription/quickadd", quickadd=stand_in).json()["streamId"] == stream
    assert (list(app.feeds()), len(app.ids())) == ([stream], 1)


def test_a_reader_is_told_why_they_cannot_add_a_source(reader):
    app = App(reader)
    answer = app.post("subscription/quickadd", quickadd=NEW).json()
    assert (answer["numResults"], "Only editors" in answer["error"]) == (0, True)
    for reply in (
        app.post("subscription/edit", ac="subscribe", s=f"feed/{NEW}"),
        app.post("subscription/import", OPML),
    ):
        assert (reply.status_code, "Only editors" in reply.text) == (403, True)
    assert not Source.objects.exists()


def test_an_editors_additions_are_listed_at_once_and_logged(editor):
    app = App(editor)
    added = app.get("subscription/quickadd", quickadd=f"feed/{NEW}").json()
    assert app.feeds()[added["streamId"]]["url"] == NEW
    assert app.post("subscription/quickadd", quickadd="nowhere").json()["numResults"] == 0
    assert app.post("subscription/import", OPML).text == "OK"
    app.write(
        "subscription/edit", ac="subscribe", s="feed/https://lab.example/", t="Lab", a="user/-/label/science"
    )
    assert shelved(app).items() >= {"Scores": "sport", "Yarn": "Hobbies", "Lab": "science"}.items()
    assert sorted(category_names().values()) == ["science", "sport"]
    assert Change.objects.count() == 3


def test_folders_and_titles_are_a_readers_own(editor):
    streams = [f"feed/{each.source_id}" for each in (publish(*FERRY), publish(*COMET, "Lens", "science"))]
    app = App(editor)
    app.write("subscription/edit", ac="edit", s=streams, t=["Local", "Stars"])
    app.write("rename-tag", s="user/-/label/science", dest="user/-/label/Sky / space")
    app.write("subscription/edit", ac="edit", s=streams[0], a="user/-/label/Home", r="user/-/label/general")
    assert shelved(app) == {"Local": "Home", "Stars": "Sky / space"}
    folders = [{"id": f"user/-/label/{name}", "type": "folder"} for name in ("Home", "Sky / space")]
    assert app.get("tag/list", output="json").json() == {"tags": [{"id": STARRED}, *folders]}
    assert app.get("stream/contents/user/-/label/Sky%20%2F%20space").json()["items"][0]["title"] == COMET[0]
    app.write("disable-tag", s="user/-/label/Home")
    app.write("subscription/edit", ac="edit", s=streams[1], r="user/-/label/Sky / space")
    assert shelved(app) == {"Local": "general", "Stars": "general"}
    assert (list(category_names().values()), Change.objects.count()) == (["science"], 0)
