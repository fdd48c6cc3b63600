import feedparser
import pytest
from hypothesis import given
from hypothesis import strategies as st

from categorizer.categories import rename_category
from portal.api.delivery.atom import NEVER, Category, Entry, Feed, write_atom
from portal.api.delivery.feeds import renew_key
from portal.editions import actions
from profiles.leaving import export_of
from stories.editing import merge_stories
from tests.support.news import CHEESE, COMET, FERRY, publish_sample
from tests.support.site import make_user, publish


@pytest.fixture
def feeds(reader):
    return f"/feeds/{renew_key(reader)}/"


def read(client, path):
    reply = client.get(path)
    assert reply.status_code == 200
    parsed = feedparser.parse(reply.content, response_headers={"content-type": reply["Content-Type"]})
    assert (parsed.bozo, parsed.version) == (False, "atom10")
    return parsed


def ids(client, path):
    return [entry.id for entry in read(client, path).entries]


def test_feedparser_reads_every_feed(client, reader, feeds):
    theft = publish_sample("museum-theft")
    comet = publish(*COMET, category="sport")
    actions.save(reader, comet.pk)
    assert len(read(client, feeds + "front.atom").entries) == 2
    [entry] = read(client, feeds + "saved.atom").entries
    assert (entry.title, entry.link) == (COMET[0], f"http://testserver/articles/{comet.pk}/")
    assert "A green comet" in entry.content[0].value
    assert f'href="{comet.url}"' in entry.content[0].value
    assert COMET[0] in [entry.title for entry in read(client, feeds + "category/sport.atom").entries]
    reports = read(client, f"{feeds}stories/{theft[0].membership.story_id}.atom").entries
    assert len(reports) > 1
    assert {entry.title for entry in reports} <= {article.title for article in theft}


def test_empty_feeds_are_valid_and_unknown_ones_are_not_found(client, feeds):
    assert ids(client, feeds + "front.atom") == ids(client, feeds + "saved.atom") == []
    for path in ("category/nothing.atom", "stories/7.atom", f"stories/{10**30}.atom"):
        assert client.get(feeds + path).status_code == 404


def test_a_feed_is_its_own_readers(client, reader, feeds):
    ferry = publish(*FERRY)
    actions.save(reader, ferry.pk)
    actions.mark_read(reader, [ferry.pk])
    other = f"/feeds/{renew_key(make_user('other'))}/"
    client.force_login(reader)
    assert [len(ids(client, feeds + name)) for name in ("front.atom", "saved.atom")] == [0, 1]
    assert [len(ids(client, other + name)) for name in ("front.atom", "saved.atom")] == [1, 0]


def test_a_merge_makes_no_new_id(client, reader, feeds):
    articles = [publish(*FERRY), publish(*COMET, hours_ago=5)]
    actions.save(reader, articles[1].pk)
    stories = [article.membership.story_id for article in articles]
    gone = f"{feeds}stories/{stories[1]}.atom"
    front, saved, story = (
        ids(client, feeds + "front.atom"),
        ids(client, feeds + "saved.atom"),
        read(client, gone),
    )
    merge_stories(stories)
    assert ids(client, feeds + "front.atom") == front[:1]
    assert ids(client, feeds + "saved.atom") == saved
    assert read(client, gone).feed.id == story.feed.id
    assert story.entries[0].id in ids(client, gone)


def test_a_categorys_feed_outlives_its_name(client, feeds):
    ferry = publish(*FERRY, category="sport")
    before = ids(client, feeds + "category/sport.atom")
    rename_category(ferry.filing.category_id, "games")
    assert len(before) == 1
    assert ids(client, feeds + "category/sport.atom") == before


def test_a_growing_story_keeps_its_id(client, feeds):
    publish_sample("museum-theft.lantern")
    before = ids(client, feeds + "front.atom")
    publish_sample("museum-theft.wire")
    assert ids(client, feeds + "front.atom") == before


def test_an_unchanged_feed_is_not_sent_again(client, feeds):
    publish(*FERRY)
    asking = {"If-None-Match": client.get(feeds + "front.atom")["ETag"]}
    reply = client.get(feeds + "front.atom", headers=asking)
    assert (reply.status_code, reply.content) == (304, b"")
    publish(*CHEESE)
    assert client.get(feeds + "front.atom", headers=asking).status_code == 200


def test_addresses_can_be_replaced_and_revoked(client, reader, feeds):
    publish(*FERRY)
    before = read(client, feeds + "front.atom")
    client.force_login(reader)
    assert client.post("/connect/feeds/renew/").url == "/connect/"
    assert client.get(feeds + "front.atom").status_code == 404
    renewed = f"/feeds/{renew_key(reader)}/front.atom"
    after = read(client, renewed)
    assert (after.feed.id, after.entries[0].id) == (before.feed.id, before.entries[0].id)
    client.post("/connect/feeds/revoke/")
    assert client.get(renewed).status_code == 404


def test_a_suspended_reader_has_no_feeds(client, reader, feeds):
    reader.is_active = False
    reader.save()
    assert client.get(feeds + "front.atom").status_code == 404


def test_the_export_holds_no_secret(reader, feeds):
    exported = export_of(reader)
    assert len(exported["personal_feeds"]) == 1
    assert feeds.split("/")[2] not in repr(exported)


def test_a_publishers_markup_stays_text(client, feeds):
    publish("<b>Fares</b> & \x08more", f"<script>alert(1)</script> {FERRY[1]}", outlet="A&B")
    reply = client.get(feeds + "front.atom")
    [entry] = feedparser.parse(reply.content, sanitize_html=False).entries
    assert entry.title_detail.type == "text/plain"
    assert "&lt;script&gt;" in entry.content[0].value
    assert "<script" not in entry.content[0].value


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_gives_well_formed_atom(text):
    entry = Entry("urn:e", text, text, text, NEVER, NEVER, text, [Category("term", "urn:scheme", text)])
    parsed = feedparser.parse(write_atom(Feed("urn:f", text, "", "", [entry])))
    assert not parsed.bozo
    assert parsed.entries[0].tags[0].scheme == "urn:scheme"
