"""Learning as a reader meets it: through the front page, its summaries and its reasons."""

import time

import numpy as np
import pytest

from categorizer.signals import merged, renamed
from portal.editions import actions
from portal.editions.edition import Edition
from portal.editions.front_page import front_page
from profiles import choosing, chores
from profiles.lessons import Signal
from profiles.outlook import outlook_of
from profiles.ranking import WEIGHTS
from profiles.reading import record, retract
from profiles.store import current_common, dossier_of, for_a_page, on_themes, update_common
from profiles.themes import THEMES, Themes
from tests.support.site import make_user, publish
from tests.support.topics import publish_on

BUDGET = """Harbour council approved its budget for next year on Tuesday after a long debate.
The budget raises council spending on the harbour by four per cent.
Councillors who opposed the budget said that harbour fees were already too high.
The council will borrow to repair the harbour wall and the ferry landing.
Council officers expect the budget to balance if harbour traffic holds up.
A small grant will let geologists watch the volcano and its crater for lava.
The harbour council meets again in March to review the budget."""


def leads(user):
    return [card.lead.id for card in front_page(Edition(user)).cards]


def card_of(user, article):
    return next(card for card in front_page(Edition(user)).cards if card.lead.id == article.pk)


def reasons(user, article):
    edition = Edition(user)
    return " ".join(
        edition.outlook.reasons(edition.window.candidates, card_of(user, article).id, time.time())
    )


def read_about(user, topic, count):
    for number in range(count):
        actions.read(user, publish_on(topic, f"{user} {number}", hours_ago=30).pk, 120, 100)


def test_ten_long_reads_move_a_topic_up_the_page_and_into_the_summaries(reader):
    budget = publish("Harbour council approves budget", BUDGET.replace("\n", " "), category="politics")
    volcano = publish_on("volcano", hours_ago=12)
    for topic in ("cricket", "inflation", "telescope"):
        publish_on(topic, hours_ago=2)
    assert leads(reader)[-1] == volcano.pk
    assert "volcano" not in card_of(reader, budget).summary
    read_about(reader, "volcano", 10)
    assert leads(reader)[0] == volcano.pk
    assert "volcano" in card_of(reader, budget).summary
    assert "You have been reading about “volcano”" in reasons(reader, volcano)
    assert "volcano" not in card_of(make_user("other"), budget).summary


def test_taste_and_maturity_grow_with_real_reads(reader):
    stages = []
    for number in range(10):
        outlook = outlook_of(reader)
        stages.append((outlook.maturity, outlook.taste("en").get("volcano", (0, 0))[1]))
        record(reader, [publish_on("volcano", number).pk], Signal.READ, 120)
    assert stages[:2] == [("new", 0), ("thin", 0)]
    assert 0.1 < stages[2][1] < stages[3][1] < stages[9][1] <= 1
    assert stages[9][0] == "settled"


def test_popularity_needs_five_readers(reader):
    popular, newer = publish_on("cricket", hours_ago=1), publish_on("inflation")
    for number in range(5):
        assert leads(reader) == [newer.pk, popular.pk]
        other = make_user(f"other{number}")
        record(other, [popular.pk], Signal.READ, 60)
        record(other, [popular.pk], Signal.VISIT)
        record(other, [newer.pk], Signal.SKIP)
        chores.count_attention()
    assert leads(reader) == [popular.pk, newer.pk]
    assert "Other readers" in reasons(reader, popular)


def test_a_group_of_five_helps_a_thin_profile(reader):
    shared = [publish_on(topic, number).pk for topic in ("volcano", "cricket") for number in (1, 2)]
    cricket, inflation = publish_on("cricket", 3, hours_ago=0.2), publish_on("inflation")
    record(reader, shared[:1], Signal.READ, 60)
    for number in range(5):
        assert leads(reader).index(inflation.pk) < leads(reader).index(cricket.pk)
        member = make_user(f"member{number}")
        record(member, [*shared, publish_on("telescope", number).pk][: 4 if number else 5], Signal.READ, 60)
        chores.group_readers()
    assert leads(reader).index(cricket.pk) < leads(reader).index(inflation.pk)
    [group] = current_common().groups
    assert "telescop" not in group, "only one member read about that"


def test_counting_words_tells_the_common_from_the_rare(db):
    for number in range(4):
        publish_on("volcano" if number else "cricket", number)
    chores.count_words()
    assert (current_common().rarity["volcano"] < 1, "cricket" in current_common().rarity) == (True, False)


@pytest.mark.parametrize("readers", [4, 5])
def test_five_readers_refit_the_weights(db, monkeypatch, readers):
    monkeypatch.setattr("profiles.refit.FEWEST_PAGES", 2)
    monkeypatch.setattr("profiles.refit.DOUBT", 0.1)
    first = publish_on("cricket", 1, hours_ago=50)
    old, new = publish_on("cricket", hours_ago=40), publish_on("inflation")
    for number in range(readers):
        other = make_user(f"other{number}")
        record(other, [first.pk], Signal.READ, 60, time=first.published)
        record(other, [old.pk], Signal.READ, 60, time=new.published)
        record(other, [new.pk], Signal.SKIP, time=new.published)
    chores.refit_weights()
    weights = current_common().weights
    assert weights["fresh"] < WEIGHTS["fresh"] / 2 if readers == 5 else not weights


@pytest.mark.parametrize(("signal", "names"), [(renamed, {"nature"}), (merged, {"science", "nature"})])
def test_a_profile_follows_its_categories(reader, signal, names):
    article = publish_on("volcano")
    record(reader, [article.pk], Signal.MORE)
    choosing.choose_categories(reader, ["science"])
    choosing.mute(reader, "category", "science")
    signal.send(None, old="science", new="nature")
    outlook = outlook_of(reader)
    assert (
        {*outlook.interests.categories}
        == {*outlook.muted_categories}
        == {*outlook.choices.categories}
        == names
    )
    retract(reader, [article.pk], Signal.MORE)
    assert "nature" not in outlook_of(reader).interests.categories


def test_favourites_follow_a_change_of_themes_before_the_reader_does_anything(reader):
    first, second = publish_on("volcano"), publish_on("cricket")
    record(reader, [first.pk], Signal.MORE)
    assert outlook_of(reader).interests.placed_favourites.amounts == ()
    stems = {stem: row for row, stem in enumerate(first.analysis().stems)}
    parts = np.random.default_rng(0).random((len(stems) + 1, THEMES), np.float32)
    update_common(themes=Themes(stems, parts.tobytes(), checksum=1))
    common, choices, interests = for_a_page(reader.pk)
    worked_out = on_themes(common.themes, reader.pk, choices, interests).placed_favourites
    record(reader, [second.pk], Signal.SKIP)
    stored = dossier_of(reader).interests.placed_favourites
    assert (worked_out.places.shape, worked_out.table) == ((1, THEMES), stored.table)
