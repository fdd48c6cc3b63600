from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiles.candidates import Candidates
from profiles.choices import Choices, Mute, MuteKind
from profiles.interests import interests_of
from profiles.item import Item
from profiles.lessons import Deed, Signal
from profiles.outlook import Outlook
from profiles.profile import Profile
from profiles.tally import HOUR
from profiles.themes import Themes
from tests.support.topics import item_on

NOW = 1_800_000_000
STEMS = ["ash", "bat", "cup", "world"]

items = st.builds(
    Item,
    key=st.integers(0, 30),
    keywords=st.dictionaries(st.sampled_from(STEMS), st.floats(0.1, 1)),
    category=st.sampled_from(["sport", "world"]),
    outlets=st.tuples(st.sampled_from("abc")),
    published=st.floats(NOW - 48 * HOUR, NOW + HOUR),
    voices=st.integers(1, 4),
    language=st.sampled_from(["en", "de"]),
    sources=st.frozensets(st.integers(1, 3)),
    headline=st.frozensets(st.sampled_from(STEMS)),
)
item_lists = st.lists(items, unique_by=lambda item: item.key, max_size=25)


def fan_of(topic):
    profile = Profile()
    for key in range(1000, 1012):
        profile.learn(item_on(topic, key, NOW), {}, {Signal.READ: Deed(NOW, 90)}, {})
    return Outlook(interests=interests_of(profile, NOW, {}, Themes()), now=NOW)


FAN = fan_of("volcano")


def page(outlook, listed, count=20):
    return outlook.best(Candidates(listed), np.ones(len(listed), bool), count, NOW)


def volcanoes(count):
    return [item_on("volcano", key, NOW, f"Outlet {key}") for key in range(count)]


@pytest.mark.parametrize("count", [3, 20])
def test_the_biggest_stories_are_on_everyones_page(count):
    big = [replace(item_on("cricket", key, NOW - 20 * HOUR), voices=2) for key in (100, 101, 102)]
    assert {100, 101, 102} <= set(page(FAN, volcanoes(40) + big, count)[:8])


def test_there_is_a_little_room_for_something_different():
    others = [item_on("inflation", key, NOW - 30 * HOUR) for key in range(100, 140)]
    assert [place for place, key in enumerate(page(FAN, volcanoes(40) + others)) if key >= 100] == [8, 17]


def test_something_different_is_never_something_unwanted():
    others = [item_on("inflation", key, NOW - 30 * HOUR) for key in range(100, 140)]
    outlook = replace(FAN, choices=Choices(pinned={"inflation": False}))
    assert max(page(outlook, volcanoes(40) + others)) < 100


def test_a_busy_outlet_does_not_bury_a_quiet_one():
    busy = [item_on("cricket", key, NOW - key * 60, "Busy") for key in range(300)]
    assert 999 in page(Outlook(), [*busy, item_on("cricket", 999, NOW - 40 * HOUR, "Quiet")])


@given(item_lists, st.integers(1, 12))
def test_paging_neither_repeats_nor_drops(listed, size):
    candidates, allowed, shown = Candidates(listed), np.ones(len(listed), bool), []
    while keys := FAN.best(candidates, allowed, size, NOW):
        assert len(keys) == min(size, allowed.sum())
        allowed[[candidates.rows[key] for key in keys]] = False
        shown += keys
    assert sorted(shown) == sorted(candidates.rows)


@given(
    item_lists,
    st.lists(
        st.sampled_from([("word", "bats"), ("word", "World Cup"), ("source", "2"), ("category", "sport")])
    ),
)
def test_hidden_is_hides_for_every_row(listed, mutes):
    outlook = Outlook(choices=Choices(mutes=[Mute(MuteKind(kind), value) for kind, value in mutes]))
    assert outlook.hidden(Candidates(listed)).tolist() == [outlook.hides(item) for item in listed]


def test_a_muted_phrase_needs_all_its_words_and_a_muted_source_all_its_reports():
    outlook = Outlook(choices=Choices(mutes=[Mute(MuteKind.WORD, "world cup"), Mute(MuteKind.SOURCE, "1")]))
    shared = Item(1, {"world": 1}, "", (), NOW, sources=frozenset({1, 2}))
    assert not outlook.hides(shared)
    assert outlook.hides(replace(shared, headline=frozenset({"cup"})))
    assert outlook.hides(replace(shared, sources=frozenset({1})))


@given(item_lists, item_lists, st.sets(st.integers(0, 30)))
def test_changing_candidates_equals_making_them_anew(first, put, drop):
    original, weights = Candidates(first), dict(zip(STEMS, (1, 2, 4, 8), strict=True))
    before = original.keywords.dot(weights)
    changed = original.changed(put, drop)
    expected = {item.key: item for item in first if item.key not in drop} | {item.key: item for item in put}
    assert {item.key: item for item in changed.items} == expected
    anew = Candidates(changed.items)
    assert changed.keywords.dot(weights) == pytest.approx(anew.keywords.dot(weights))
    assert changed.about(["bat"]).tolist() == anew.about(["bat"]).tolist()
    assert original.keywords.dot(weights).tolist() == before.tolist()


def test_the_vocabulary_does_not_grow_for_ever():
    candidates = Candidates()
    for key in range(100):
        candidates = candidates.changed([Item(key, {f"w{key}": 1}, "", (), NOW)], [key - 5])
    assert len(candidates.keywords.columns) <= 10
