from datetime import UTC, datetime

import feedparser
import pytest

from portal.api.greader.spelling import long_id
from portal.api.tokens import issue_token
from portal.editions import actions
from profiles import choosing
from profiles.marks import marked
from stories.editing import merge_stories, split_story
from stories.models import Story
from stories.revisions import touch
from tests.support.api import READ, READING_LIST, STARRED, STATE, App, Program, story_of
from tests.support.news import CHEESE, COMET, FERRY
from tests.support.sagas import STRIKE
from tests.support.site import PASSWORD, publish

NOON = 1_800_000_000


@pytest.fixture
def app(reader):
    return App(reader)


@pytest.fixture
def three(db):
    """They arrived a minute apart, from NOON."""
    articles = [publish(*FERRY), publish(*COMET, "Lens", "science"), publish(*CHEESE)]
    stories = list(map(story_of, articles))
    for minute, story in enumerate(stories):
        Story.objects.filter(pk=story).update(started=datetime.fromtimestamp(NOON + 60 * minute + 0.5, UTC))
    touch(stories)
    return stories


def test_signing_in_takes_a_token_and_its_owners_name(client, reader, editor):
    token, address = issue_token(reader, "App"), "/api/greader/accounts/ClientLogin"
    assert (
        client.get(address, {"Email": "Reader", "Passwd": token}).text
        == f"SID={token}\nLSID=null\nAuth={token}\n"
    )
    for name, password in [("reader", PASSWORD), ("editor", token), ("", token), ("reader", "")]:
        reply = client.post(address, {"Email": name, "Passwd": password})
        assert (reply.status_code, reply["Google-Bad-Token"]) == (401, "true")


def test_a_write_token_may_be_absent_but_not_wrong(app, three):
    token = app.get("token").text
    assert (len(token), token[-1]) == (58, "\n")
    for sent in (token, "", "x"):
        app.write("edit-tag", i=three[0], a=READ, T=sent)
    assert app.post("edit-tag", i=three[1], a=READ, T="stale").status_code == 401
    assert app.get("edit-tag", i=three[1], a=READ).status_code == 400
    assert app.unread() == set(three[1:])


def test_a_body_is_the_readers_summary_and_then_the_text(app, reader):
    story = story_of(publish("Fares <b> & piers", FERRY[1] + "\n\n<script>Ahoy</script>"))
    program = Program(reader)
    program("PATCH", "me", {"summary_length": 20})
    [item] = app.items(story)
    summary, text = item["summary"]["content"].split("<hr>")
    assert program("GET", f"stories/{story}")["summary"] in summary
    assert text.count("<p") == 3
    assert "&lt;script&gt;" in text
    assert item["title"] == "Fares ＜b＞ ＆ piers"


def test_a_story_stays_one_item_as_it_grows_merges_and_splits(app, reader):
    first = publish(*STRIKE[0])
    item = story_of(first)
    app.write("edit-tag", i=item, a=READ)
    earlier = publish(*STRIKE[1], outlet="Wire", hours_ago=1)
    assert (story_of(earlier), app.ids(), app.unread()) == (item, [item], set())
    assert app.items(item)[0]["origin"]["streamId"] == f"feed/{first.source_id}"
    assert app.ids(f"feed/{earlier.source_id}") == []
    comet = publish(*COMET)
    merged = story_of(comet)
    merge_stories([item, merged])
    app.write("edit-tag", i=merged, a=STARRED)
    assert (app.ids(), app.ids(STARRED), len(app.items(item, merged))) == ([item], [item], 1)
    new = split_story(item, [comet.pk]).story
    assert (app.ids(), app.unread(), app.ids(STARRED)) == ([new, item], {new}, [item])
    app.write("subscription/edit", ac="unsubscribe", s=f"feed/{first.source_id}")
    assert app.ids() == app.ids(f"feed/{earlier.source_id}") == [item]


def test_marks_go_both_ways_and_only_a_star_teaches(app, reader):
    ferry, comet = publish(*FERRY), publish(*COMET)
    actions.read(reader, ferry.pk)
    actions.save(reader, ferry.pk)
    assert {READ, STARRED} <= set(app.items(story_of(ferry))[0]["categories"])
    choosing.reset(reader)
    app.write("mark-all-as-read", s=READING_LIST)
    assert (marked(reader, "read").count(), reader.events.count()) == (2, 0)
    app.write("edit-tag", i=f"{story_of(comet):016x}", a=STARRED, r=READ)
    assert list(reader.events.values_list("article", "kind")) == [(comet.pk, "save")]
    app.write("edit-tag", i=story_of(comet), r=STARRED)
    app.write("edit-tag", i=[story_of(ferry), 10**19, -5], a=[f"{STATE}kept-unread", f"{STATE}like"])
    assert (marked(reader, "read").count(), reader.events.count()) == (0, 0)


def test_the_archive_counts_as_read_and_only_its_stars_are_listed(app, reader):
    old = publish(*FERRY, hours_ago=500)
    assert app.ids() == []
    actions.save(reader, old.pk)
    assert app.ids(STARRED) == app.ids(STARRED, it=READ) == [story_of(old)]
    assert app.items(story_of(old))[0]["title"] == FERRY[0]


def test_muted_words_are_kept_from_apps_too(app, reader, three):
    choosing.mute(reader, "word", "comet")
    assert app.ids() == [three[2], three[0]]


def test_streams_are_filtered_ordered_and_paged(app, three):
    ferry, comet, cheese = three
    app.write("edit-tag", i=comet, a=[READ, STARRED])
    assert app.ids(n=1) == app.ids(n=2, r="o")[::-1] == [cheese, comet, ferry]
    assert "continuation" not in app.get("stream/items/ids", s=READING_LIST, n=3).json()
    assert app.ids(ot=NOON + 60) == [cheese, comet]
    assert app.ids(ot=NOON + 60, nt=NOON + 60) == [comet]
    assert app.ids(it=STARRED) == app.ids(READ) == app.ids("user/1/label/science") == [comet]
    assert app.ids(xt=f"{STATE}unread") == [comet]
    assert app.ids(it=f"{STATE}unread") == app.ids("user/-/label/general") == [cheese, ferry]


def test_a_streams_contents_are_found_by_every_spelling(app):
    article = publish(*FERRY)
    by_address = f"feed%2F{article.source.url}"
    for path in ("", "/", f"/{READING_LIST}", f"/feed%2F{article.source_id}", f"/{by_address}"):
        [item] = app.get(f"stream/contents{path}").json()["items"]
        assert item["id"] == long_id(story_of(article))
    assert app.get("stream/contents", s=STARRED).json()["items"] == []


@pytest.mark.parametrize("unit", [1, 1_000_000])
def test_marking_all_read_spares_what_came_later_or_elsewhere(app, three, unit):
    app.write("mark-all-as-read", s="user/-/label/general", ts=(NOON + 90) * unit)
    assert app.unread() == set(three[1:])
    counts = app.get("unread-count", output="json").json()
    rows = {row["id"]: (row["count"], row["newestItemTimestampUsec"]) for row in counts["unreadcounts"]}
    assert (counts["max"], len(rows)) == (2, 5)
    assert rows["user/-/label/general"] == (1, f"{NOON + 120}500000")


def test_labels_are_added_renamed_and_deleted(app, three):
    app.write("edit-tag", i=three, a="user/reader/label/Later")
    app.write("edit-tag", i=three[0], r="user/-/label/Later", a="user/-/label/Now")
    app.write("edit-tag", i=three[1], a="user/-/label/Now")
    assert {"id": "user/-/label/Later", "type": "tag", "unread_count": 2} in app.get("tag/list").json()[
        "tags"
    ]
    app.write("rename-tag", s="user/-/label/Later", dest="user/-/label/Now")
    assert app.ids("user/-/label/Now", r="o") == three
    app.write("disable-tag", s="user/-/label/Now")
    assert app.ids("user/-/label/Now") == []


def test_the_atom_route_is_well_formed_and_carries_read_state(app, three):
    app.write("edit-tag", i=three[0], a=READ)
    feed = feedparser.parse(app.client.get("/api/greader/reader/atom/user/-/label/general").content)
    assert (feed.bozo, feed.version) == (False, "atom10")
    states = [(entry.id, entry.tags[0].label) for entry in feed.entries]
    assert states == [(long_id(three[2]), "fresh"), (long_id(three[0]), "read")]


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("no-such-call", {}),
        ("stream/items/ids", {}),
        ("stream/items/ids", {"s": READING_LIST, "n": "-1"}),
        ("stream/items/ids", {"s": "user/-/label/\0"}),
        ("stream/items/contents", {"i": "nonsense"}),
        ("stream/items/contents", {"i": range(1, 1002)}),
        ("edit-tag", {"i": 1}),
        ("edit-tag", {"i": range(6000), "a": READ}),
        ("mark-all-as-read", {}),
        ("subscription/edit", {"ac": "burn", "s": "feed/1"}),
        ("subscription/edit", {"ac": "unsubscribe", "s": "feed/999999"}),
        ("subscription/quickadd", {}),
        ("rename-tag", {"s": STARRED, "dest": "user/-/label/x"}),
        ("disable-tag", {}),
    ],
)
def test_bad_input_gets_one_line_and_400(app, path, fields):
    reply = app.post(path, **fields)
    assert (reply.status_code, reply["Content-Type"]) == (400, "text/plain; charset=utf-8")
