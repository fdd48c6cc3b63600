import socket
from collections import Counter
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from categorizer.starter import STARTER_CATEGORIES
from ingest.addresses import typed_address
from ingest.models import Source
from ingest.opml import parse_opml
from portal.pipeline.catalogue import catalogue
from portal.pipeline.refresh import refresh
from portal.pipeline.subscriptions import Wish, category_names, subscribe

OPML = b"""<opml><body>
<outline text="Sports"><outline text="Scores" xmlUrl="https://scores.example/feed?key=1&amp;x=2"/></outline>
<outline text="Friends"><outline text="&lt;Diary&gt;" xmlUrl="https://diary.example/feed"/></outline>
<outline text="Broken" xmlUrl="file:///feed.xml"/>
</body></opml>"""


def add(desk, way, **fields):
    return desk.post("/desk/sources/add/", {"from": way, **fields}, follow=True)


def upload(desk, body):
    return add(desk, "file", opml=SimpleUploadedFile("feeds.opml", body))


def test_the_catalogue_has_several_usable_feeds_for_each_category():
    offers = catalogue()
    counts = Counter(offer.category for offer in offers)
    assert set(counts) == set(STARTER_CATEGORIES)
    assert min(counts.values()) >= 5
    assert len({offer.url for offer in offers}) == len(offers)
    assert all(typed_address(url) == url for offer in offers for url in (offer.url, offer.home_page))


def test_nothing_is_fetched_until_chosen_and_then_each_source_says_how_it_went(desk, offers, publisher):
    first = desk.get("/desk/sources/", follow=True)
    assert "Every reader of this site will see" in first.text
    refresh()
    assert publisher.requests == []

    waiting = add(desk, "", offer=[offer.url for offer in offers] + ["https://unlisted.example/"])
    assert "Checking 2 sources" in waiting.text
    refresh()
    done = desk.get(waiting.redirect_chain[-1][0]).text
    assert "2 of 2 articles ready" in done
    assert "hx-get" not in done
    assert Source.objects.get(outlet="The Dead Herald").error.split(".")[0] in done
    assert sorted(category_names().values()) == ["health", "sport"]


def test_a_dead_address_falls_back_on_the_home_pages_feed(desk, offers, publisher, feed):
    publisher.serve(
        "/", f'<html><head><link rel="alternate" type="application/rss+xml" href="{feed}"></html>'
    )
    add(desk, "", offer=offers[1].url)
    refresh()
    page = desk.get("/desk/sources/").text
    assert "Its address was dead" in page
    assert "2 articles" in page
    assert category_names() == {}


def test_with_no_network_the_page_says_so_and_offers_the_demo(desk, monkeypatch):
    add(desk, "address", url="news.example/feed")
    resolve = socket.getaddrinfo

    def no_resolver(host, *args, **kwargs):
        if host == "127.0.0.1":
            return resolve(host, *args, **kwargs)
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(socket, "getaddrinfo", no_resolver)
    refresh()
    page = desk.get("/desk/sources/").text
    assert "no network" in page
    assert "./run demo" in page
    assert "Checking 1 source" in desk.post("/desk/sources/retry/", follow=True).text


def test_missing_workers_are_named(desk, feed):
    assert "nutgraf doctor" not in add(desk, "address", url=feed).text
    Source.objects.update(next_check=timezone.now() - timedelta(minutes=5))
    assert "nutgraf doctor" in desk.get("/desk/sources/").text


@pytest.mark.parametrize(
    ("way", "fields", "message"),
    [
        ("address", {"url": "not an address"}, "not a web address"),
        ("address", {"url": "https://example.org/\0"}, "not a web address"),
        ("file", {}, "Choose an OPML file"),
        ("", {}, "Tick at least one"),
    ],
)
def test_bad_input_is_named_and_adds_nothing(desk, way, fields, message):
    assert message in add(desk, way, **fields).text
    assert not Source.objects.exists()


def test_opml_is_counted_and_keeps_its_categories_on_the_way_out(desk):
    assert "lists no feeds" in upload(desk, b"name,address").text
    page = upload(desk, OPML).text
    assert "2 added, 0 already known, 1 skipped." in page
    assert "Skipped “Broken”" in page
    assert "<Diary>" not in page

    exported = desk.get("/desk/sources/export/").content
    assert {(outline.title, outline.url, outline.folders) for outline in parse_opml(exported)} == {
        ("Scores", "https://scores.example/feed?key=1&x=2", ("sport",)),
        ("<Diary>", "https://diary.example/feed", ()),
    }
    assert "0 added, 2 already known, 0 skipped." in upload(desk, exported).text


def test_known_feeds_cost_an_import_no_query_each(desk, django_assert_max_num_queries):
    wishes = [Wish(f"https://{number}.example/feed", folders=("Sport",)) for number in range(40)]
    subscribe(wishes)
    with django_assert_max_num_queries(5):
        outcome = subscribe(wish._replace(url=wish.url.replace("https:", "http:")) for wish in wishes)
    assert str(outcome) == "0 added, 40 already known, 0 skipped."


def test_the_list_costs_no_query_a_source(desk, django_assert_max_num_queries):
    outlines = "".join(f'<outline xmlUrl="https://{number}.example/feed"/>' for number in range(70))
    upload(desk, f"<opml><body>{outlines}</body></opml>".encode())
    with django_assert_max_num_queries(18):
        assert "1–60 of 70" in desk.get("/desk/sources/").text
