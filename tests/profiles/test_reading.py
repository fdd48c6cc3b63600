from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from categorizer.models import Category, Filing
from profiles import choosing
from profiles.lessons import LONGEST_DWELL, Signal
from profiles.models import Event
from profiles.outlook import outlook_of
from profiles.reading import Act, record, record_all, retract
from profiles.store import dossier_of
from summarizer.errors import Refusal
from tests.support.site import make_user
from tests.support.topics import publish_on


def learned(user):
    """Every weight of the profile, as it stands now."""
    now = timezone.now().timestamp()
    return {
        (place, key): weight * tally.worth(now)
        for place, tally in enumerate(dossier_of(user).profile.tallies)
        for key, weight in (tally.keywords | tally.categories | tally.outlets).items()
    }


def the_same(weights):
    return pytest.approx(weights, rel=0.01)


@pytest.fixture
def article(db):
    return publish_on("volcano").pk


def test_growing_dwell_and_repeats_are_one_read(reader, article):
    for dwell in (0.5, 8, 15, 15, 0.5, 9):
        record(reader, [article], Signal.READ, dwell, 80)
    once = make_user("once")
    record(once, [article], Signal.READ, 15, 80)
    assert learned(reader) == the_same(learned(once)) != {}
    assert reader.events.get().dwell == 15


def test_dwell_is_capped(reader, article):
    record(reader, [article], Signal.READ, 86_400)
    assert reader.events.get().dwell == LONGEST_DWELL


@pytest.mark.parametrize(("dwell", "scroll"), [(-1, None), (float("nan"), None), (float("inf"), 5), (5, 101)])
def test_impossible_measures_are_refused(reader, article, dwell, scroll):
    with pytest.raises(Refusal):
        record(reader, [article], Signal.READ, dwell, scroll)
    assert not Event.objects.exists()


@pytest.mark.parametrize("order", [1, -1])
def test_a_read_cancels_a_skip_whichever_arrives_first(reader, article, order):
    for signal in [Signal.SKIP, Signal.READ][::order]:
        record(reader, [article], signal)
    assert dossier_of(reader).profile.passed.keywords == {}
    assert dossier_of(reader).profile.lasting.keywords["volcano"] > 0


def test_unknown_articles_are_ignored(reader, article):
    record(reader, [article, article + 99, -1, 10**30], Signal.SKIP)
    assert reader.events.get().article_id == article


@pytest.mark.parametrize("signal", [Signal.MORE, Signal.LESS, Signal.SAVE])
def test_undo_restores_the_profile_even_days_later_and_after_refiling(reader, article, signal):
    earlier = timezone.now() - timedelta(days=3)
    record(reader, [article], Signal.READ, 30, time=earlier)
    record(reader, [publish_on("cricket").pk], Signal.READ, 30)
    before = learned(reader)
    record(reader, [article], signal, time=earlier)
    assert learned(reader) != the_same(before)
    Filing.objects.filter(article=article).update(category=Category.objects.get(name="world"))
    retract(reader, [article], signal)
    assert learned(reader) == the_same(before)


def test_the_later_verdict_wins_and_undoing_it_brings_back_the_earlier(reader, article):
    record(reader, [article], Signal.MORE)
    record(reader, [article], Signal.LESS)
    assert outlook_of(reader).taste("en")["volcano"].weight <= -1
    retract(reader, [article], Signal.LESS)
    assert outlook_of(reader).taste("en")["volcano"].weight >= 1


def test_nothing_is_recorded_while_paused(reader, article):
    choosing.pause(reader)
    record(reader, [article], Signal.READ, 60)
    assert (learned(reader), Event.objects.count()) == ({}, 0)
    choosing.pause(reader, on=False)
    record(reader, [article], Signal.READ, 60)
    assert learned(reader)


def test_queries_do_not_grow_with_the_number_of_skips(reader, django_assert_max_num_queries):
    articles = [publish_on("cricket", number).pk for number in range(12)]
    record(reader, articles[:1], Signal.SKIP)
    with django_assert_max_num_queries(9):
        record(reader, articles, Signal.SKIP)
    with django_assert_max_num_queries(1):
        outlook_of(reader).taste("en")


@pytest.mark.django_db(transaction=True)
def test_concurrent_beacons_lose_nothing():
    reader = make_user("reader")
    articles = [publish_on("volcano", number).pk for number in range(4)]

    def beacon(article):
        try:
            record(reader, [article], Signal.READ, 60)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(beacon, articles * 3))
    assert reader.events.count() == 4
    assert dossier_of(reader).interests.reads == pytest.approx(4, rel=0.01)


def test_acts_recorded_together_teach_what_they_would_one_by_one(reader, article):
    other, apart = publish_on("volcano").pk, make_user("apart")
    acts = [
        Act(article, Signal.READ, 8, 50),
        Act(article, Signal.SKIP),
        Act(other, Signal.SKIP),
        Act(other + 1000, Signal.READ),
        Act(other, Signal.VISIT),
        Act(article, Signal.READ, 30, 100),
    ]
    record_all(reader, acts)
    for act in acts:
        record(apart, [act.article], act.signal, act.dwell, act.scroll)
    assert learned(reader) == the_same(learned(apart)) != {}
    events = {(article, "read", 30), (other, "skip", None), (other, "visit", None)}
    for user in reader, apart:
        assert set(user.events.values_list("article", "kind", "dwell")) == events
