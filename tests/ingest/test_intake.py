"""Which entries are the same article, as a feed changes from one check to the next."""

import json
from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.utils import timezone

from ingest import intake
from ingest.http import Response
from ingest.models import Article, Kind, Listing, Stage
from ingest.roster import add_source
from ingest.sources import take_answer
from tests.support.feeds import extract_all, item, rss

pytestmark = pytest.mark.django_db
SITE = "https://gazette.example"
MONDAY, TUESDAY = "Mon, 04 May 2026 09:00:00 GMT", "Tue, 05 May 2026 09:00:00 GMT"


def listed(*items, feed="/feed.xml"):
    """Every article, after a reading of this feed. No page is fetched."""
    source, _ = add_source(SITE + feed)
    take_answer(source, Response(source.url, 200, {}, rss(*items).encode()))
    Article.objects.filter(stage=Stage.FETCH).update(stage=Stage.EXTRACT)
    return extract_all()


def titles(articles):
    return [article.title for article in articles]


SAME = {
    "guid changes": (item("A", "/a", guid="a?t=1"), item("A", "/a", guid="a?t=2")),
    "https": (item("A", "http://gazette.example/a"), item("B", "https://www.gazette.example/a/")),
    "tracking": (item("A", "/a?id=7"), item("B", "/a?utm_source=rss&amp;id=7#xtor=RSS-1")),
    "headline": (item("Mayor resings", "/a"), item("Mayor resigns", "/a")),
    "headline and guid": (
        item("A", "/a", guid="1", pubDate=MONDAY),
        item("B", "/a", guid="2", pubDate=MONDAY),
    ),
    "headline and link": (
        item("A", "/a", guid="1", pubDate=MONDAY),
        item("B", "/b", guid="1", pubDate=MONDAY),
    ),
    "date": (item("A", "/a", pubDate=MONDAY), item("A", "/a", pubDate=TUESDAY)),
    "new software": (item("A", "/?p=1", guid="1", pubDate=MONDAY), item("A", "/a", guid="x", pubDate=MONDAY)),
    "no link, headline": (item("A", description="Text"), item("B", description="Text")),
    "no link, text": (item("A", "/", description="Old"), item("A", "/", description="New")),
    "no link, guid": (item("A", guid="1", description="Text"), item("A", guid="2", description="Text")),
    "listed twice": (item("A", "/a"), item("A", "/a") + item("A", "/a?utm_medium=x")),
}
DIFFERENT = {
    "query": (item("A", "/?id=7"), item("A", "/?id=8")),
    "query, together": (
        item("A", "/?id=7", pubDate=MONDAY),
        "".join(item("A", f"/?id={n}", pubDate=MONDAY) for n in (7, 8)),
    ),
    "daily column": tuple(
        item("Briefing", f"/{day[:3]}", description="News", pubDate=day) for day in (MONDAY, TUESDAY)
    ),
    "daily address": tuple(
        item(day[:3], "/today", guid=day, description=day, pubDate=day) for day in (MONDAY, TUESDAY)
    ),
    "one guid": tuple(item(day[:3], f"/{day[:3]}", guid="1", pubDate=day) for day in (MONDAY, TUESDAY)),
    "one guid, undated": (item("A", "/a", guid="1"), item("B", "/b", guid="1")),
    "home page": (item("A", "/", description="One"), item("B", "/", description="Two")),
    "stock teaser": tuple(
        "".join(item(title, "/", description="Read on") for title in pair) for pair in ("A", "AB")
    ),
    "untitled, one link": (
        item("", "/log", description="One"),
        item("", "/log", description="Two") + item("", "/log", description="One"),
    ),
    "places on a page": (item("A", "/log#a101"), item("B", "/log#a102")),
}


@pytest.mark.parametrize(("before", "after"), SAME.values(), ids=SAME)
def test_one_article(before, after):
    [article] = listed(before)
    assert listed(after) == listed(after) == [article]


@pytest.mark.parametrize(("before", "after"), DIFFERENT.values(), ids=DIFFERENT)
def test_two_articles(before, after):
    listed(before)
    assert len(listed(after)) == len(listed(after)) == 2


@pytest.mark.parametrize(
    ("link", "guid"), [("/{}", "same"), ("/{}", ""), ("/", ""), ("/", "same"), ("/news", "{}"), ("", "")]
)
def test_ten_entries_are_ten_articles_whatever_they_share(link, guid):
    entries = [
        item(f"Story {n}", link.format(n), guid=guid.format(n), description=f"Text {n}") for n in range(10)
    ]
    listed(*entries[:1])
    listed(*entries[:9])
    articles = listed(*reversed(entries[1:]))
    assert [(each.title, each.text) for each in articles] == [(f"Story {n}", f"Text {n}") for n in range(10)]


def test_entries_that_share_a_page_are_read_from_the_feed():
    source, _ = add_source(f"{SITE}/feed.xml")
    feed = rss(item("A", "/"), item("B", "/log#a101"), item("C", "/log#a102"), item("D", "/d"))
    take_answer(source, Response(source.url, 200, {}, feed.encode()))
    assert titles(Article.objects.filter(stage=Stage.FETCH)) == ["D"]


def test_a_correction_is_shown_only_with_its_own_analysis():
    [article] = listed(item("Mayor resings", "/a", description="He left."))
    source, _ = add_source(f"{SITE}/feed.xml")
    corrected = item("Mayor resigns", "/a", description="She has left office. Nobody knows why.")
    take_answer(source, Response(source.url, 200, {}, rss(corrected).encode()))
    article.refresh_from_db()
    assert (article.stage, article.title, article.text) == (Stage.FETCH, "Mayor resings", "He left.")
    [article] = listed(corrected)
    assert (article.title, len(article.analysis().spans)) == ("Mayor resigns", 2)


def test_a_correction_that_arrives_in_mid_pipeline_is_not_lost():
    listed(item("Mayor resings", "/a"))
    Article.objects.update(stage=Stage.GROUP)
    listed(item("Mayor resigns", "/a"))
    assert add_source(f"{SITE}/feed.xml")[0].digest == ""
    assert titles(listed(item("Mayor resigns", "/a"))) == ["Mayor resigns"]


def test_two_feeds_share_an_article():
    listed(item("A", "/a?at_campaign=world"), feed="/world.xml")
    [article] = listed(item("Another headline", "/a?at_campaign=sport"), feed="/sport.xml")
    assert (article.title, article.listings.count()) == ("A", 2)


def section(link, text="", date=MONDAY):
    return [item(name, link.format(name), description=text, pubDate=date) for name in "AB"]


@pytest.mark.parametrize(
    ("first", "second", "articles"),
    [
        (section("/{}?section=a"), section("/{}?section=b"), 2),
        (section("/{}?section=a")[:1], section("/{}")[:1], 1),
        (section("/?id={}&amp;section=a"), section("/?id={}&amp;section=b"), 2),
        (section("/{}?zone=a", "Text"), section("/{}?zone=b", "Text"), 2),
        (section("/{}?town=a", "Rain"), section("/{}?town=b", "Sun"), 4),
        (section("/{}?section=a", "Rain"), section("/{}?section=b", "Goals"), 4),
        (section("/?id=1{}", "Read on"), section("/?id=2{}", "Read on"), 4),
        (section("/?id=1", "Read on")[:1], section("/?id=2", "Read on")[:1], 2),
        (section("/{}?section=a"), section("/{}?section=b", date=TUESDAY), 4),
        ([item("A", "/show?section=a")], [item("B", "/show?section=b")], 2),
    ],
)
def test_a_query_that_only_names_the_feed_makes_no_second_article(first, second, articles):
    keys = {article.key for article in listed(*first, feed="/a.xml")}
    listed(*second, feed="/b.xml")
    stored = listed(*second, item("Later", "/later"), feed="/b.xml")
    assert (len(stored), Listing.objects.exclude(article=None).count()) == (articles + 1, 2 * len(first) + 1)
    assert keys <= {article.key for article in stored}


def test_a_pruned_article_does_not_come_back():
    listed(item("A", "/a"), item("B", description="Text"))
    Article.objects.all().delete()
    Listing.objects.update(last_listed=timezone.now() - 2 * intake.LISTING_LIFE)
    for _ in range(2):
        assert listed(item("A, corrected", "/a"), item("B", description="Text")) == []
    assert listed(item("A", "/a"), feed="/other.xml") == []


def test_an_entry_is_forgotten_long_after_it_was_pruned_and_dropped():
    listed(item("A", "/a"), item("B", "/b"))
    Article.objects.all().delete()
    Listing.objects.update(last_listed=timezone.now() - 2 * intake.LISTING_LIFE)
    listed(item("B", "/b"))
    assert Listing.objects.count() == 1


def test_long_links_and_titles_are_whole_or_skipped_with_a_reason():
    link, title = f"{SITE}/{'a' * 2000}", "B" * 2000
    articles = listed(item("A", link), item(title, "/b"), item("C", link * 2), item(title * 3, "/d"))
    assert [(each.title, each.url) for each in articles] == [("A", link), (title, f"{SITE}/b")]
    assert "Skipped 1 with a link of over" in articles[0].source.notice
    assert "Skipped 1 with a title of over" in articles[0].source.notice


def test_a_missing_or_future_date_is_when_it_was_first_seen():
    next_year = format_datetime(timezone.now() + timedelta(days=365))
    entries = item("A", "/a", pubDate=next_year), item("B", "/b", pubDate="soon")
    dates = [article.published for article in listed(*entries)]
    assert [(each.published, each.first_seen) for each in listed(*entries)] == [
        (date, date) for date in dates
    ]


def test_ten_years_of_posts_keep_their_dates_and_few_pages_are_fetched():
    now = timezone.now()
    posts = [
        item(f"Post {n}", f"/{n}", pubDate=format_datetime(now - timedelta(days=31 * n))) for n in range(120)
    ]
    source, _ = add_source(f"{SITE}/feed.xml")
    take_answer(source, Response(source.url, 200, {}, rss(*posts).encode()))
    assert Article.objects.count() == 120
    assert Article.objects.filter(published__gt=now - timedelta(days=3)).count() == 1
    assert Article.objects.filter(stage=Stage.FETCH).count() == 1 + intake.ARCHIVE_PAGES


def test_a_post_without_a_title_gets_its_first_words():
    [article] = listed(item(description="word " * 50))
    assert article.title.startswith("word word")
    assert article.title.endswith("…")


@pytest.mark.parametrize("link", ["post.html", "./2026/post", "../{}/post"])
@pytest.mark.parametrize(
    "secret", ["SECRET", "s3cret", "8675309", "aBcDeFgH", "0b9e-41f2-a77c", "qhzkwmvbxnrtplsd", "key/heron"]
)
def test_a_relative_link_does_not_inherit_a_secret(secret, link):
    entry = item("A", link.format(secret), description="Text")
    listed(entry, feed=f"/p/{secret}/feed")
    [article] = listed(entry, feed=f"/p/{secret}/feed")
    assert (article.url, article.text) == ("", "Text")
    assert "Withheld the links of 1" in article.source.notice


@pytest.mark.parametrize(
    ("feed", "link", "shown"),
    [
        ("/blog/feed.xml", "post.html", "/blog/post.html"),
        ("/~ann/Field-Notes/2026/v2/rss2.xml", "post.html", "/~ann/Field-Notes/2026/v2/post.html"),
        ("/euro2024/covid19/20260504/feed", "post", "/euro2024/covid19/20260504/post"),
        ("/p/s3cret/feed", "/news/1", "/news/1"),
        ("/blogs/48213/feed", "/blogs/48213/post", "/blogs/48213/post"),
        ("/user123/releases.atom", f"{SITE}/user123/releases/1", "/user123/releases/1"),
    ],
)
def test_other_links_are_kept(feed, link, shown):
    assert [article.url for article in listed(item("A", link), feed=feed)] == [SITE + shown]


@pytest.mark.parametrize("section", ["/wirtschaftspolitik/", "/UKNews/", "/news/c1vw6q14rzqt/"])
def test_a_section_page_keeps_the_links_that_spell_out_its_path(section):
    source, _ = add_source(SITE + section)
    source.kind = Kind.SECTION
    page = f'<html><h2><a href="{section}ferry-fares-rise">Ferry fares rise again</a></h2></html>'
    take_answer(source, Response(source.url, 200, {}, page.encode()))
    assert Article.objects.get().url == f"{SITE}{section}ferry-fares-rise"


def test_a_feeds_title_does_not_give_its_key_away():
    source, _ = add_source(f"{SITE}/feed?key=s3cret")
    feed = {"title": "The Gazette | for subscriber s3cret", "items": []}
    take_answer(source, Response(source.url, 200, {}, json.dumps(feed).encode()))
    assert (source.title, source.outlet) == ("The Gazette", "The Gazette")


def test_a_link_back_to_a_secret_feed_is_not_shown():
    [article] = listed(item("A", "#one"), feed="/feed?key=s3cret")
    assert article.url == ""


def test_an_aggregators_articles_are_credited_to_their_own_sites():
    articles = listed(*(item(name, f"https://www.{name}.org/story") for name in "abcde"))
    assert [article.outlet for article in articles] == [f"{name}.org" for name in "abcde"]


def test_a_link_with_a_session_in_it_makes_no_copies(db):
    steady = item("Steady", "/steady", pubDate=MONDAY)
    for session in "abc":
        articles = listed(steady, item("A", f"/a;jsessionid={session}", description="Text", pubDate=MONDAY))
    assert sorted(titles(articles)) == ["A", "Steady"]


def test_a_rewrite_that_keeps_only_its_guid_is_the_same_article(db):
    steady, later = item("Steady", "/steady", guid="1", pubDate=MONDAY), MONDAY.replace("09:", "10:")
    listed(steady, item("Mayor may go", "/may-go", guid="2", description="Rumours", pubDate=MONDAY))
    articles = listed(steady, item("Mayor resigns", "/resigns", guid="2", description="Gone", pubDate=later))
    assert sorted(titles(articles)) == ["Mayor resigns", "Steady"]


@pytest.mark.parametrize(
    ("feed", "link", "shown"),
    [
        ("/secret/feed", "?entry=3", ""),
        ("/feed?key=secret", "/feed?key=secret&amp;entry=3", ""),
        ("/?feed=rss2", "/?p=3", f"{SITE}/?p=3"),
    ],
)
def test_no_link_holds_the_feeds_own_address(feed, link, shown):
    assert [article.url for article in listed(item("A", link, description="Text"), feed=feed)] == [shown]
