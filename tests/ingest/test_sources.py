import gzip
import socket
from dataclasses import replace
from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.utils import timezone

from ingest import due, schedule
from ingest.models import Article, Host, Kind, Source
from ingest.roster import add_source, has_no_network
from ingest.sources import check_source
from tests.support.feeds import BODY, HEADLINE, LOOPBACK, RSS, check, item, page, paths_asked, read_all, rss

pytestmark = pytest.mark.django_db
FEED = rss(item("A", "/a"))
DATE = "Mon, 04 May 2026 09:00:00 GMT"
NEWS_SITEMAP = """<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"
  xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"><url><loc>/ferry?a=1&b=2</loc><news:news>
  <news:publication><news:name>The Gazette</news:name></news:publication><news:title>Ferry</news:title>
  <news:publication_date>2026-05-04</news:publication_date></news:news></url></urlset>"""


def added(url, **details):
    return check(add_source(url, **details)[0])


def naming(*feeds):
    links = "".join(f'<link rel="alternate" type="{RSS}" href="{feed}">' for feed in feeds)
    return page(head=links)


def test_checks_are_conditional_but_now_and_then_are_not(publisher):
    source = added(publisher.serve("/feed", FEED, RSS, headers={"ETag": '"1"', "Last-Modified": DATE}))
    read = source.last_read
    assert (check(source).last_read, source.failures, Article.objects.count()) == (read, 0, 1)
    Source.objects.update(last_read=read - timedelta(days=2))
    check(source)
    conditions = [(sent["If-None-Match"], sent["If-Modified-Since"]) for _, sent in publisher.requests]
    assert conditions == [(None, None), ('"1"', DATE), (None, None)]


def test_validators_are_saved_only_once_the_entries_are(publisher, monkeypatch):
    source, _ = add_source(publisher.serve("/feed", FEED, RSS, headers={"ETag": '"ab"\0\x07'}))
    with monkeypatch.context() as crash:
        crash.setattr("ingest.intake._store_new", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            check(source)
    assert Source.objects.get().etag == ""
    assert (check(source).etag, Article.objects.count()) == ('"ab"', 1)


@pytest.mark.parametrize("as_date", [False, True])
def test_429_rests_the_whole_host_even_when_forced(publisher, as_date):
    until = timezone.now() + timedelta(hours=2)
    header = {"Retry-After": format_datetime(until) if as_date else "7200"}
    neighbour = added(publisher.serve("/other", FEED, RSS))
    source = added(publisher.serve("/feed", "", status=429, headers=header))
    asked = len(publisher.requests)
    due.make_sources_due()
    assert not due.sources_waiting()
    check(neighbour)
    [article] = read_all()
    assert len(publisher.requests) == asked
    assert all(abs(time - until) < timedelta(minutes=1) for time in (source.next_check, article.page_retry))


def test_503_makes_only_that_address_wait(publisher):
    added(publisher.serve("/feed", "", status=503, headers={"Retry-After": "7200"}))
    neighbour = added(publisher.serve("/other", FEED, RSS))
    due.make_sources_due()
    assert list(due.sources_due()) == [neighbour]


@pytest.mark.parametrize(("status", "kept"), [(301, "/new"), (302, "/old")])
def test_only_a_permanent_move_is_saved(publisher, status, kept):
    publisher.serve("/new", FEED, RSS)
    old = publisher.serve("/old", "", status=status, headers={"Location": "/new"})
    source = added(old)
    assert source.url == publisher.url + kept
    assert add_source(old) == (source, False)


def test_a_move_to_what_is_no_feed_is_not_saved(publisher):
    source = added(url := publisher.serve("/feed", FEED, RSS))
    publisher.serve("/feed", "", status=301, headers={"Location": publisher.serve("/", page())})
    assert (check(source).url, source.kind) == (url, Kind.FEED)
    assert "web page instead of a feed" in source.error


def test_a_move_onto_another_source_breaks_neither(publisher):
    added(publisher.serve("/new", FEED, RSS))
    source = added(publisher.serve("/old", FEED, RSS))
    publisher.serve("/old", "", status=301, headers={"Location": "/new"})
    assert (check(source).failures, Article.objects.count()) == (0, 1)


def test_a_failing_source_is_checked_ever_less_often_and_recovers(publisher):
    source, _ = add_source(publisher.serve("/feed", "", status=500))
    waits = [(check(source).next_check - source.last_checked).total_seconds() // 60 for _ in range(10)]
    assert waits == sorted(waits)
    assert waits[0] < 15 < 600 < waits[-1] < 24 * 60
    assert "HTTP 500" in source.error
    publisher.serve("/feed", FEED, RSS)
    assert (check(source).failures, source.error) == (0, "")
    assert source.next_check - source.last_checked <= schedule.SHORTEST_WAIT


def test_busy_feeds_are_checked_often_and_quiet_ones_rarely():
    now = timezone.now()
    gaps = [timedelta(minutes=5), timedelta(hours=3), timedelta(days=7)]
    waits = [schedule.after_success([now - gap * n for n in range(1, 11)], now) for gap in gaps]
    assert waits == [schedule.SHORTEST_WAIT, timedelta(minutes=90), schedule.LONGEST_WAIT]


def test_a_check_keeps_what_an_editor_changed_meanwhile(publisher):
    source, _ = add_source(publisher.serve("/feed", FEED, RSS))
    Source.objects.update(title="Renamed", paused=True)
    check_source(source, LOOPBACK)
    assert list(Source.objects.values_list("title", "paused", "outlet")) == [
        ("Renamed", True, "The Test Gazette")
    ]


def test_a_sites_feed_is_discovered_past_comments_and_dead_links(publisher):
    publisher.serve("/comments/feed", rss(item("A comment", "/c")), RSS)
    feed = publisher.serve("/feed", FEED, RSS)
    source = added(publisher.serve("/", naming("/comments/feed", "/dead", "feed")))
    assert (source.url, source.kind, source.title) == (feed, Kind.FEED, "The Test Gazette")


def test_discovery_takes_one_request_a_turn(publisher):
    patient = replace(LOOPBACK, host_delay=60)
    feed = publisher.serve("/feed", FEED, RSS)
    source = check(add_source(publisher.serve("/", naming("/feed")))[0], patient)
    assert (paths_asked(publisher), list(due.sources_waiting()), list(due.sources_due())) == (
        ["/"],
        [source],
        [],
    )
    Host.objects.update(next_turn=timezone.now())
    assert check(source, patient).url == feed


def test_a_feed_that_is_down_for_now_is_not_given_up_for_its_page(publisher):
    publisher.serve("/feed", "", status=500)
    source = added(publisher.serve("/", naming("/feed")))
    assert (source.kind, source.failures) == ("", 1)


def test_a_section_page_without_a_feed_gives_its_articles(publisher):
    dated = '<meta property="article:published_time" content="2026-05-04T09:00:00Z">'
    publisher.serve("/2026/ferry", page(head=dated))
    publisher.serve("/how-to-place-an-advert", page("Adverts", ["Ring us."]))
    links = """<div><a href="/2026/ferry"><img src="f.jpg"></a>
        <h2><a href="/2026/ferry">Ferry is back</a></h2>
        <a href="/tag/boats">More about all our boats</a><a href="/how-to-place-an-advert">Place an advert</a>
        <a href="https://elsewhere.example/2026/other">A story on another site</a>
        <a href="/sport">Sport</a></div>"""
    source = added(publisher.serve("/local", page("Local news", [], extra=links)))
    [article] = read_all()
    assert (source.kind, article.title, article.text) == (Kind.SECTION, HEADLINE, BODY)
    assert article.published.isoformat() == "2026-05-04T09:00:00+00:00"
    Source.objects.update(digest="")
    assert (check(source).failures, read_all()) == (0, [article])
    assert not {"/tag/boats", "/sport"} & set(paths_asked(publisher))


def test_a_page_with_nothing_to_follow_says_so(publisher):
    assert "no links to articles" in added(publisher.serve("/", page())).error


def test_a_news_sitemap(publisher):
    publisher.serve("/ferry?a=1&b=2", page())
    source = added(publisher.serve("/news.xml.gz", gzip.compress(NEWS_SITEMAP.encode()), "application/gzip"))
    [article] = read_all()
    assert (source.kind, article.outlet, article.title, article.text) == (
        Kind.SITEMAP,
        "The Gazette",
        "Ferry",
        BODY,
    )


def test_an_index_of_sitemaps_is_followed_afresh_at_each_check(publisher):
    index = """<sitemapindex><sitemap><loc>/pages.xml</loc></sitemap>
        <sitemap><loc>{}</loc></sitemap></sitemapindex>"""
    for month in ("may", "june"):
        sitemap = publisher.serve(f"/news-{month}.xml", NEWS_SITEMAP.replace("erry", month), "text/xml")
        source = added(url := publisher.serve("/sitemap.xml", index.format(sitemap), "text/xml"))
    assert (source.url, source.failures, Article.objects.count()) == (url, 0, 2)


def test_indexes_that_lead_only_to_each_other_end(publisher):
    for here, there in ("ab", "bc", "cb"):
        publisher.serve(f"/{here}", f"<sitemapindex><sitemap><loc>/{there}</loc></sitemap></sitemapindex>")
    assert "leads to no feed" in added(f"{publisher.url}/a").error


def test_a_zipped_bomb_is_refused(publisher):
    assert "once unpacked" in added(publisher.serve("/map.gz", gzip.compress(bytes(11_000_000), 1))).error


def test_a_dead_address_falls_back_on_the_home_pages_likeliest_feed(publisher):
    sport = publisher.serve("/rss/sport", FEED, RSS)
    home = publisher.serve("/", naming("/rss/all", "/rss/sport"))
    source = added(f"{publisher.url}/old", title="Gazette: Sport", home_page=home)
    assert (source.url, source.fell_back, source.failures) == (sport, True, 0)
    twin = added(f"{publisher.url}/older", title="Sport too", home_page=home)
    assert (twin.same_as, twin.error) == (source, "Its feed is already a source, “Gazette: Sport”.")


def test_a_fallback_that_fails_keeps_the_first_reason(publisher):
    source = added(f"{publisher.url}/old", home_page=publisher.serve("/", page()))
    assert source.error.startswith("There is nothing at that address (HTTP 404).")
    assert (source.url, source.failures) == (f"{publisher.url}/old", 1)


def test_a_feed_that_has_worked_falls_back_only_after_failing_for_a_while(publisher):
    new = publisher.serve("/new", FEED, RSS)
    source = added(publisher.serve("/old", FEED, RSS), home_page=publisher.serve("/", naming("/new")))
    del publisher.routes["/old"]
    assert [check(source).url == new for _ in range(4)] == [False, False, False, True]


def test_no_network_is_told_apart_and_soon_tried_again(publisher, names):
    names["gazette.test"] = socket.gaierror(socket.EAI_AGAIN, "no name server")
    source = added("http://gazette.test/feed", home_page=publisher.url)
    assert has_no_network()
    assert source.next_check - source.last_checked <= schedule.OFFLINE_WAIT
    assert not publisher.requests
    added(f"{publisher.url}/dead")
    assert not has_no_network()
    added(publisher.serve("/feed", FEED, RSS))
    assert (check(source).offline, "though others can" in source.error) == (False, True)
