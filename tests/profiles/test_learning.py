"""How reading changes a profile and a ranking, on the code alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiles.interests import interests_of, with_lists
from profiles.item import Item
from profiles.lessons import Deed, Signal, read_strength, with_deed
from profiles.profile import MOST_FAVOURITES, MOST_SEEN, SLACK, Profile
from profiles.rarity import rarity_among
from profiles.replay import Replay
from profiles.tally import DAY, HOUR
from profiles.themes import Themes, themes_among
from tests.support.topics import item_on

NOW = 1_800_000_000


def read(replay, topic, time, dwell=90):
    key = len(replay.items)
    replay.publish(item_on(topic, key, time))
    replay.record("ada", key, Signal.READ, Deed(time, dwell))


def lead_of(replay, topic, other, time, hours_older=0):
    """By how much a new article on the topic beats one on the other."""
    key = 5000
    replay.publish(item_on(topic, key, time - hours_older * HOUR))
    replay.publish(item_on(other, key + 1, time))
    one, another = replay.scores("ada", [key, key + 1], time)
    return one - another


def listed(profile, now=NOW):
    return with_lists(interests_of(profile, now, {}, Themes())).listed


def filler(key):
    return Item(key, {f"w{key}.{place}": 0.15 for place in range(40)}, f"c{key}", (f"o{key}",), NOW)


@pytest.mark.parametrize("new", ["cricket", "telescope"], ids=["in another category", "in the same one"])
def test_a_changed_interest_takes_over_within_days(new):
    replay, leads = Replay(alone=True), []
    for key in range(1000):
        replay.publish(Item(key, {}, "", (), NOW))
    for day in range(-21, 5):
        for hour in (8, 12, 19):
            read(replay, "volcano" if day < 0 else new, NOW + day * DAY + hour * HOUR)
        leads.append(lead_of(replay, new, "volcano", NOW + (day + 1) * DAY))
    after_a_day, *_, after_five = leads[-5:]
    assert after_a_day < 0 < after_five


@pytest.mark.parametrize("earlier_reads", [0, 10])
def test_one_accidental_click_changes_little(earlier_reads):
    leads = {}
    for dwell in (None, 2, 4, 90):
        replay = Replay(alone=True)
        for _ in range(earlier_reads):
            read(replay, "volcano", NOW)
        if dwell:
            read(replay, "cricket", NOW, dwell)
        leads[dwell] = lead_of(replay, "cricket", "inflation", NOW)
    assert leads[2] == pytest.approx(leads[None], abs=0.01)
    assert abs(leads[4] - leads[None]) < (leads[90] - leads[None]) / 4


def test_dwell_is_judged_against_length():
    assert read_strength(Deed(NOW, 20), 600) > 2 * read_strength(Deed(NOW, 20), 12_000) > 0
    assert read_strength(Deed(NOW, 600), 12_000) == read_strength(Deed(NOW, 200), 12_000) == 1


def test_reads_alone_are_enough():
    replay = Replay(alone=True)
    for _ in range(3):
        read(replay, "volcano", NOW, dwell=None)
    assert lead_of(replay, "volcano", "telescope", NOW, hours_older=1) > 0


def test_skips_are_weak_and_less_like_this_is_strong():
    def after(signal, times):
        replay = Replay(alone=True)
        for key in range(times):
            replay.publish(item_on("cricket", key, NOW))
            replay.record("ada", key, signal, Deed(NOW))
        return lead_of(replay, "cricket", "inflation", NOW)

    assert after(Signal.LESS, 1) < after(Signal.SKIP, 10) < after(Signal.SKIP, 1) < 0


def test_both_lists_fade_with_time():
    profile = Profile()
    profile.learn(item_on("volcano", 1, NOW), {}, {Signal.MORE: Deed(NOW)}, {})
    profile.learn(item_on("cricket", 2, NOW), {}, {Signal.LESS: Deed(NOW)}, {})
    today, later = listed(profile), listed(profile, NOW + 14 * DAY)
    assert today["volcano"] > later["volcano"] > 0 > later["cricket"] > today["cricket"]
    assert listed(profile, NOW + 365 * DAY) == {}


def test_a_profile_is_bounded_and_an_undo_on_a_full_one_is_exact():
    profile = Profile()
    for key in range(400):
        profile.learn(filler(key), {}, {Signal.SKIP if key % 2 else Signal.READ: Deed(NOW)}, {})
    assert all(len(tally.keywords) <= SLACK * tally.size for tally in profile.tallies)
    assert (len(profile.seen), len(profile.favourites) <= SLACK * MOST_FAVOURITES) == (MOST_SEEN, True)
    for key in range(400, 420):
        profile.learn(filler(key), {}, {Signal.READ: Deed(NOW)}, {})
        favourites = profile.best_favourites(NOW)
        before, more = interests_of(profile, NOW, {}, Themes()), {Signal.MORE: Deed(NOW)}
        profile.learn(filler(999), {}, more, {})
        profile.learn(filler(999), more, {}, {})
        after = interests_of(profile, NOW, {}, Themes())
        assert (after.liked, profile.best_favourites(NOW)) == (before.liked, favourites)


@given(st.lists(st.tuples(st.sampled_from(Signal), st.floats(0, 40 * DAY), st.none() | st.floats(0, 900))))
def test_taking_every_deed_back_leaves_nothing(steps):
    profile, item, deeds = Profile(), filler(1), {}
    for signal, delay, dwell in steps:
        before, deeds = deeds, with_deed(deeds, signal, Deed(NOW + delay, dwell))
        profile.learn(item, before, deeds, {})
    profile.learn(item, deeds, {}, {})
    assert all(tally.total < 0.01 for tally in profile.tallies)
    assert (listed(profile), profile.favourites, profile.seen) == ({}, {}, {})


def test_common_words_count_for_little_in_each_language():
    items = [Item(key, {"said": 1, f"w{key}": 1}, "", (), NOW) for key in range(900)]
    items += [Item(key, {"sagde": 1}, "", (), NOW, language="da") for key in range(100)]
    rarity = rarity_among(items)
    assert rarity.keys() == {"said", "sagde"}
    assert max(rarity.values()) < 0.15


def test_articles_can_be_alike_without_a_word_in_common():
    replay = Replay(alone=True)
    for key in range(600):
        subject, turn = key % 50, key // 50
        words = {f"s{subject}w{(turn + place) % 6}": 0.5 for place in range(3)}
        replay.publish(Item(key if subject < 30 else 1000 + subject, words, "", (), NOW))
    assert themes_among(list(replay.items.values())[:50], {}).rows == {}
    for key, stem in ((2000, "s1w0"), (2001, "s1w3"), (2002, "s2w3")):
        replay.publish(Item(key, {stem: 1}, "", (), NOW))
    replay.record("ada", 2000, Signal.READ, Deed(NOW))
    related, unrelated = replay.scores("ada", [2001, 2002], NOW)
    assert related > unrelated + 0.1
