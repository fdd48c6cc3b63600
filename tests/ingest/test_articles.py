from dataclasses import replace
from datetime import timedelta
from threading import Event

import pytest
from django.utils import timezone

from ingest import due, hosts
from ingest.articles import extract_articles
from ingest.chores import forget_idle_hosts
from ingest.models import Article, Host, Page, Stage
from ingest.pages import abandon_page, fetch_page
from ingest.roster import add_source
from tests.support.feeds import (
    BODY,
    HEADLINE,
    LOOPBACK,
    PARAGRAPHS,
    RSS,
    TEASER,
    check,
    extract_all,
    item,
    page,
    paths_asked,
    read_all,
    rss,
)
from tests.support.publisher import Publisher

pytestmark = pytest.mark.django_db
WALLS = {
    "consent": [
        "We and our partners use cookies to store and access information on a device for adverts.",
        "You may withdraw your consent at any time by opening the settings at the foot of any of our pages.",
    ]
    * 2,
    "paywall": [
        TEASER,
        "Subscribe now to continue reading this and every other story, for one pound a week.",
    ],
    "robot check": ["Please confirm that you are not a robot by completing the check in the box below."],
}


def listing(publisher, *links, text=TEASER, title=HEADLINE):
    feed = rss(*(item(title, link, description=text) for link in links))
    return check(add_source(publisher.serve("/feed", feed, RSS))[0])


def make_retries_due():
    Article.objects.filter(page_retry__isnull=False).update(page_retry=timezone.now())


def test_the_pages_text_is_kept_without_its_headline(publisher):
    listing(publisher, publisher.serve("/a", page()))
    [article] = read_all()
    assert (article.title, article.text, article.language, article.error) == (HEADLINE, BODY, "en", "")
    assert not Page.objects.exists()


def test_a_fuller_feed_text_is_kept(publisher):
    full = "".join(f"&lt;p&gt;{paragraph}&lt;/p&gt;" for paragraph in [HEADLINE, *PARAGRAPHS])
    listing(publisher, publisher.serve("/a", page(paragraphs=PARAGRAPHS[:2])), text=full)
    assert read_all()[0].text == BODY


@pytest.mark.parametrize("wall", WALLS.values(), ids=WALLS)
def test_a_wall_leaves_the_feeds_text(publisher, wall):
    listing(publisher, publisher.serve("/a", page("Before you go on", wall)))
    [article] = read_all()
    assert (article.title, article.text) == (HEADLINE, TEASER)
    assert "paywall" in article.error


def test_an_article_about_cookies_is_no_wall(publisher):
    url = publisher.serve("/a", page("Cookies", WALLS["consent"][:2]))
    listing(publisher, url, title="Cookies and consent", text="What the law says.")
    assert "withdraw your consent" in read_all()[0].text


def test_a_page_that_leads_to_the_front_page_is_not_the_article(publisher):
    publisher.serve("/", page())
    listing(publisher, publisher.serve("/a", "", status=302, headers={"Location": "/"}))
    assert read_all()[0].text == TEASER


@pytest.mark.parametrize(
    ("status", "content_type"),
    [(200, "application/pdf"), (200, "audio/mpeg"), (404, "text/html"), (403, "text/html")],
)
def test_what_is_no_page_leaves_the_feeds_text_for_good(publisher, status, content_type):
    listing(publisher, publisher.serve("/a", page(), content_type, status))
    [article] = read_all()
    assert (article.text, article.page_retry, bool(article.error)) == (TEASER, None, True)


def test_a_page_that_failed_is_readable_meanwhile_and_tried_again(publisher):
    listing(publisher, publisher.serve("/a", "", status=500))
    [article] = read_all()
    assert (article.stage, article.text, list(due.page_retries_due())) == (Stage.READY, TEASER, [])
    publisher.serve("/a", page())
    make_retries_due()
    [article] = read_all()
    assert (article.text, article.page_retry, article.error) == (BODY, None, "")


def test_a_page_that_keeps_failing_is_given_up(publisher):
    listing(publisher, publisher.serve("/a", "", status=500))
    for _ in range(8):
        read_all()
        make_retries_due()
    assert paths_asked(publisher).count("/a") == 5


def test_a_revised_article_is_fetched_again_but_not_lost_to_a_stub(publisher):
    listing(publisher, url := publisher.serve("/a", page()))
    read_all()
    publisher.serve("/a", page(paragraphs=PARAGRAPHS[:5]))
    listing(publisher, url, text="The harbour ferry is back.")
    assert read_all()[0].text == (revised := "\n\n".join(PARAGRAPHS[:5]))
    publisher.serve("/a", page(paragraphs=WALLS["paywall"]))
    listing(publisher, url, title="Ferry back")
    assert [(article.title, article.text) for article in read_all()] == [("Ferry back", revised)]


def test_each_step_can_run_twice(publisher):
    listing(publisher, publisher.serve("/a", page()))
    stale = Article.objects.get()
    [article] = read_all()
    fetch_page(stale, LOOPBACK)
    extract_articles([stale])
    assert list(Article.objects.values_list("pk", "stage", "text")) == [(article.pk, Stage.READY, BODY)]
    assert not Page.objects.exists()


def test_an_abandoned_page_leaves_the_feeds_text(publisher):
    listing(publisher, publisher.serve("/a", page()))
    fetch_page(article := Article.objects.get(), LOOPBACK)
    abandon_page(article, "It ran away.")
    assert [(each.text, each.error) for each in extract_all()] == [(TEASER, "It ran away.")]


def test_robots_txt_is_read_once_and_obeyed_for_pages_but_not_feeds(publisher):
    publisher.serve("/robots.txt", "User-agent: nutgraf\nDisallow: /\nAllow: /open*$", "text/plain")
    listing(publisher, publisher.serve("/closed", page()), publisher.serve("/open", page()))
    assert {article.text: "robots.txt" in article.error for article in read_all()} == {
        TEASER: True,
        BODY: False,
    }
    assert paths_asked(publisher) == ["/feed", "/robots.txt", "/open"]


def test_robots_txt_is_obeyed_where_a_redirect_leads(publisher):
    with Publisher() as other:
        other.serve("/robots.txt", "User-agent: *\nDisallow: /", "text/plain")
        listing(
            publisher, publisher.serve("/a", "", status=302, headers={"Location": other.serve("/a", page())})
        )
        assert read_all()[0].text == TEASER
    assert paths_asked(other) == ["/robots.txt"]


def test_a_failing_robots_txt_puts_pages_off(publisher):
    publisher.serve("/robots.txt", "", status=503)
    listing(publisher, publisher.serve("/a", page()))
    assert read_all()[0].page_retry
    assert "/a" not in paths_asked(publisher)


def test_a_host_gets_one_request_a_turn_and_holds_up_no_other(publisher):
    patient = replace(LOOPBACK, host_delay=60)
    with Publisher() as other:
        listing(publisher, publisher.serve("/a", page()), publisher.serve("/b", page()))
        listing(other, elsewhere := other.serve("/c", page()))
        for turn in range(1, 4):
            Host.objects.update(next_turn=timezone.now())
            for article in Article.objects.filter(stage=Stage.FETCH).exclude(url=elsewhere):
                fetch_page(article, patient)
            assert len(publisher.requests) == 1 + turn
            assert [article.url for article in due.pages_due()] == [elsewhere]


def test_a_crawl_delay_lengthens_the_pause(publisher):
    publisher.serve("/robots.txt", "User-agent: *\nCrawl-delay: 3600", "text/plain")
    listing(publisher, publisher.serve("/a", page()))
    began = timezone.now()
    read_all(replace(LOOPBACK, host_delay=0.001))
    longest = timedelta(seconds=hosts.LONGEST_CRAWL_DELAY)
    assert began + longest <= Host.objects.get().next_turn <= timezone.now() + longest


def test_a_host_that_never_answers_does_not_cost_each_article_the_deadline(publisher):
    released = Event()
    publisher.routes["/robots.txt"] = lambda handler: released.wait(60)
    listing(publisher, *(f"/{number}" for number in range(6)))
    articles = read_all(replace(LOOPBACK, deadline=0.1))
    released.set()
    assert all(article.text == TEASER and article.page_retry for article in articles)
    assert Host.objects.get().timeouts == hosts.TIMEOUTS_BEFORE_REST


def test_idle_hosts_are_forgotten():
    long_ago = timezone.now() - timedelta(days=40)
    Host.objects.create(name="idle", next_turn=long_ago, robots_until=long_ago)
    Host.objects.create(name="visited", next_turn=long_ago, robots_until=timezone.now())
    forget_idle_hosts()
    assert [host.name for host in Host.objects.all()] == ["visited"]
