from dataclasses import replace

import pytest

from ingest import due
from ingest.models import Article, Source
from ingest.roster import add_source, move_source, remove_source
from ingest.sources import check_source
from ingest.trial import add_and_check
from summarizer.errors import Refusal
from tests.support.feeds import LOOPBACK, RSS, check, item, page, read_all, rss

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "typed", [" https://gazette.example/rss#top\n", "gazette.example/rss", "feed://gazette.example/rss"]
)
def test_addresses_as_people_type_them(typed):
    source, _ = add_source(typed)
    assert source.url == "https://gazette.example/rss"
    assert add_source("http://gazette.example/rss") == (source, False)


@pytest.mark.parametrize(
    "typed",
    ["", "the gazette", "javascript:alert(1)", "ftp://a.example/", "http://", "http://[", "a.example/\0"],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Refusal, match="address"):
        add_source(typed)


def test_adding_at_once_discovers_and_knows_a_second_way_to_the_same_feed(publisher):
    feed = publisher.serve("/feed", rss(item("A", "/a")), RSS)
    named = page(head=f'<link rel="alternate" type="{RSS}" href="/feed">')
    source, is_new = add_and_check(publisher.serve("/", named), replace(LOOPBACK, host_delay=0.05))
    assert (source.url, is_new, Article.objects.count()) == (feed, True, 1)
    assert add_and_check(publisher.serve("/about", named), LOOPBACK) == (source, False)
    assert Source.objects.count() == 1


def test_adding_at_once_keeps_no_address_that_fails(publisher):
    with pytest.raises(Refusal, match="404"):
        add_and_check(f"{publisher.url}/typo", LOOPBACK)
    assert not Source.objects.exists()


def test_removing_forgets_the_address_and_keeps_the_articles(publisher):
    url = publisher.serve("/s3cret", rss(item("A", "/a"), item("B", "/b")), RSS)
    source = check(add_source(url)[0])
    other = check(add_source(publisher.serve("/other", rss(item("B", "/b")), RSS))[0])
    articles = read_all()
    remove_source(source)
    assert [article.source for article in read_all()] == [source, other]
    assert "s3cret" not in str(list(Source.with_removed.values()))
    due.make_sources_due()
    assert list(due.sources_due()) == [other]

    again = check(add_source(url)[0])
    assert read_all() == articles
    assert Article.objects.get(title="A").source == again


def test_a_source_removed_in_mid_check_stays_removed(publisher):
    source, _ = add_source(publisher.serve("/s3cret", rss(item("A", "/a")), RSS))
    remove_source(source)
    check_source(source, LOOPBACK)
    assert not Article.objects.exists()
    assert "s3cret" not in str(list(Source.with_removed.values()))


def test_a_moved_source_still_knows_its_entries(publisher):
    feed = rss(item("A", description="No link"))
    source = check(add_source(publisher.serve("/old", feed, RSS))[0])
    stale = Source.objects.get()
    move_source(source, new := publisher.serve("/new", feed, RSS))
    check_source(stale, LOOPBACK)
    assert (check(source).url, Article.objects.count()) == (new, 1)
    with pytest.raises(Refusal, match="Another source"):
        move_source(add_source(f"{publisher.url}/third")[0], new)
