"""The stages in order, and what becomes of a row on which one of them fails."""

import threading
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from benchmarks.faults.press import Press, last_line
from ingest.models import Article, Page, Source, Stage
from ingest.roster import add_source
from portal.pipeline import jobs, lanes, leases, status, steps
from portal.pipeline import refresh as refreshing
from portal.pipeline.batches import group_batch
from portal.pipeline.lanes import Lane
from portal.pipeline.milestones import HEARTBEAT, reach
from portal.pipeline.models import Lease
from portal.pipeline.refresh import refresh
from portal.pipeline.steps import CHECK, KEPT_FAILING, NETWORK, retry_set_aside
from tests.support.publisher import Publisher
from tests.support.servers import wait_until


@pytest.fixture
def press(db, monkeypatch):
    monkeypatch.setattr(leases, "AFTER_A_FAILURE", timedelta(seconds=-1))
    monkeypatch.setattr(refreshing, "LOOK_SECONDS", 0)
    monkeypatch.setattr(refreshing, "run_due_chores", lambda chores: None)
    with Press() as press:
        press.publish(3)
        for feed in press.feeds[:3]:
            add_source(feed)
        yield press


def break_for(monkeypatch, name, is_culprit):
    """Makes the named function fail on some input, and returns the list of its failures."""
    module, _, attribute = name.rpartition(".")
    original, failures = getattr(__import__(module, fromlist=[attribute]), attribute), []

    def breaking(subject, *rest):
        if is_culprit(subject):
            failures.append(subject)
            raise RuntimeError("a bug")
        return original(subject, *rest)

    monkeypatch.setattr(name, breaking)
    return failures


def article_one():
    return Article.objects.get(url__endswith="/1.html")


def test_a_refresh_makes_articles_readable_once(press):
    add_source(f"{press.url}/gone.xml")
    shown = []
    refresh(show=shown.append)
    assert (shown[0], shown[-1]) == ((4, 0, 0), (0, 0, 3))
    assert last_line(1) in article_one().text
    press.requests.clear()
    refresh()
    assert press.requests == []
    refresh(force=True)
    assert press.requests
    assert (
        status.counts().items() >= {"sources": 4, "failing_sources": 1, "articles": 3, "pending": 0}.items()
    )


def test_a_page_that_breaks_the_extractor_gives_way_to_the_feeds_text(press, monkeypatch):
    failures = break_for(monkeypatch, "ingest.extraction.extract", lambda page: last_line(1).encode() in page)
    refresh()
    assert len(failures) == jobs.MOST_TRIES
    assert (article_one().stage, article_one().error) == (Stage.READY, KEPT_FAILING)
    assert last_line(1) not in article_one().text
    assert status.counts()["articles"] == 3


def test_a_page_that_breaks_a_batch_costs_the_others_nothing(press, monkeypatch):
    break_for(monkeypatch, "ingest.extraction.extract", lambda page: last_line(1).encode() in page)
    refresh()
    others = Article.objects.exclude(pk=article_one().pk)
    assert list(others.values_list("text_from_page", "error")) == [(True, "")] * 2
    assert not Lease.objects.exists()


def test_the_rows_of_a_failed_batch_do_not_wait_for_a_lull(press, monkeypatch):
    refresh()
    Article.objects.filter(pk=article_one().pk).update(stage=Stage.GROUP)
    with monkeypatch.context() as broken:
        break_for(broken, "stories.membership.group_articles", bool)
        with pytest.raises(RuntimeError):
            group_batch()
    Article.objects.update(stage=Stage.GROUP)
    group_batch()
    assert article_one().stage == Stage.READY


@pytest.mark.parametrize(("hours_alone", "learns"), [(0.5, False), (2, True)])
def test_learning_is_left_to_the_sites_workers_if_it_has_any(press, monkeypatch, hours_alone, learns):
    run = []
    monkeypatch.setattr(refreshing, "run_due_chores", run.extend)
    reach(HEARTBEAT, timezone.now() - timedelta(hours=hours_alone))
    refresh()
    names = {chore.name for chore in run}
    assert "portal.api.delivery: send_due_briefings" in names
    assert ("categorizer: retrain_lists" in names) == learns


def test_an_article_that_breaks_grouping_is_set_aside_alone_and_can_be_retried(press, monkeypatch):
    with monkeypatch.context() as broken:
        break_for(broken, "stories.membership.group_articles", lambda batch: article_one() in batch)
        refresh()
    assert list(status.articles_set_aside()) == [article_one()]
    assert (status.counts()["articles"], status.backlog()) == (2, (0, 0, 0, 0, 1))
    assert retry_set_aside() == 1
    refresh()
    assert status.counts()["articles"] == 3


def test_a_source_that_breaks_its_check_backs_off_and_stops_nothing_else(press, monkeypatch):
    break_for(monkeypatch, "ingest.sources.check_source", lambda source: source.url == press.feeds[1])
    refresh()
    assert [source.error for source in status.failing_sources()] == [KEPT_FAILING]
    assert status.counts()["articles"] == 2


def test_an_article_that_breaks_fetching_keeps_the_feeds_text(press, monkeypatch):
    break_for(monkeypatch, "ingest.pages.fetch_page", lambda article: article.url.endswith("/1.html"))
    refresh()
    assert (article_one().stage, article_one().error) == (Stage.READY, KEPT_FAILING)


def test_fetching_waits_for_extraction(press, monkeypatch):
    monkeypatch.setattr(steps, "MOST_PAGES_STORED", 0)
    lane = Lane(NETWORK)
    while lane.work():
        pass
    assert (status.backlog().to_fetch, Page.objects.count()) == (3, 0)


def test_fetching_goes_on_as_soon_as_there_is_room(press, monkeypatch):
    monkeypatch.setattr(lanes, "LIST_LASTS_SECONDS", 600)
    lane = Lane(NETWORK)
    with monkeypatch.context() as full:
        full.setattr(steps, "MOST_PAGES_STORED", 0)
        while lane.work():
            pass
    assert lane.work()
    assert Page.objects.count() == 1


def test_pages_do_not_wait_for_the_last_source(press, monkeypatch):
    monkeypatch.setattr(lanes, "LIST_LASTS_SECONDS", 0)
    lane = Lane(NETWORK)
    for _ in range(4):
        lane.work()
    assert (Source.objects.exclude(last_checked=None).count(), Page.objects.count()) == (2, 2)


def test_a_slow_host_holds_only_its_share_of_the_threads(transactional_db, settings):
    settings.FETCH_THREADS = 4
    answer, done = threading.Event(), threading.Event()
    lane = Lane([replace(CHECK, waiting=lambda: CHECK.waiting().order_by("id"))])

    def work():
        while not done.is_set():
            lane.work(patience=0.1)
        connection.close()

    with Publisher("127.0.0.1") as slow, Publisher("localhost") as quick:
        for number in range(8):
            slow.routes[f"/{number}"] = lambda handler: (answer.wait(120), handler.answer(404, {}, b""))
            add_source(f"{slow.url}/{number}")
        threads = [threading.Thread(target=work) for _ in range(4)]
        for thread in threads:
            thread.start()
        try:
            wait_until(lambda: len(slow.requests) >= 2, "the slow host's requests")
            source, _ = add_source(quick.serve_articles([]))
            wait_until(Source.objects.filter(pk=source.pk).exclude(last_checked=None).exists, "the check")
            assert len(slow.requests) == 2
        finally:
            done.set()
            answer.set()
            for thread in threads:
                thread.join()
