import re

import pytest

from ingest.models import Source
from profiles import choosing
from tests.support.news import CHEESE, COMET, FERRY, publish_unrelated
from tests.support.site import publish


@pytest.fixture
def client(client, reader):
    client.force_login(reader)
    return client


def titles(reply):
    return [card.title for card in reply.context["page"].cards]


def unread_counts(client):
    return {row.name: row.unread for _, rows in client.get("/sources/").context["folders"] for row in rows}


def test_a_source_lists_its_own_stories_back_through_the_archive(client):
    source = publish(*FERRY, hours_ago=500).source_id
    read = publish(*COMET, hours_ago=2)
    publish(*CHEESE, outlet="The Other Post")
    assert f'href="/sources/{source}/"' in client.get("/").text
    assert titles(client.get(f"/sources/{source}/?unread=1")) == [COMET[0]]
    client.post(f"/articles/{read.pk}/read/")
    assert titles(client.get(f"/sources/{source}/?unread=1")) == []
    assert titles(client.get(f"/sources/{source}/")) == [COMET[0], FERRY[0]]
    assert unread_counts(client) == {"The Other Post": 1, "The Test Gazette": 0}


@pytest.mark.parametrize("window_days", [3, 0.05])
def test_paging_shows_each_story_once(client, settings, window_days):
    first = publish(*FERRY, hours_ago=9)
    assert publish(*FERRY, hours_ago=0).membership.story_id == first.membership.story_id
    expected = [FERRY[0], *(article.title for article in publish_unrelated(22))]
    settings.WINDOW_DAYS = window_days
    path = f"/sources/{first.source_id}/"
    page = client.get(path)
    older = client.get(path + re.search(r'rel="next" href="([^"]+)"', page.text)[1])
    assert sorted(titles(page) + titles(older)) == sorted(expected)
    assert 'rel="next"' not in older.text


def test_marking_a_source_read_spares_other_sources_and_later_arrivals(client):
    publish(*CHEESE, outlet="The Other Post")
    seen = publish(*FERRY)
    publish(*COMET)
    reply = client.post(f"/sources/{seen.source_id}/mark-all-read/", {"seen": seen.pk}, follow=True)
    assert "Marked 1 story as read." in reply.text
    assert sorted(titles(client.get("/"))) == [COMET[0], CHEESE[0]]


def test_a_muted_source_can_still_be_opened(client, reader):
    source = publish(*FERRY).source_id
    choosing.mute(reader, "source", str(source))
    page = client.get(f"/sources/{source}/")
    assert titles(page) == [FERRY[0]]
    assert "You have muted this source" in page.text


def test_an_outlets_sources_lead_to_each_other_and_show_no_address(client):
    world, sport = publish(*FERRY, category="world").source_id, publish(*COMET, category="sport").source_id
    Source.objects.update(outlet="The Test Gazette")
    Source.objects.filter(pk=sport).update(title="https://gazette.example/s3cret")
    page = client.get(f"/sources/{world}/").text
    assert f'href="/sources/{sport}/"' in page
    assert "s3cret" not in page + client.get("/sources/").text


def test_an_unknown_source_is_not_found(client):
    assert [client.get(f"/sources/{number}/").status_code for number in (7, 10**30)] == [404, 404]
