import pytest
from django.db import connection
from hypothesis import example, given
from hypothesis import strategies as st

from ingest.sql import rows
from portal.editions.edition import Edition
from portal.editions.search import search
from profiles.choices import MuteKind
from profiles.choosing import mute
from stories.search import results
from stories.search.index import SQLITE_GROUPED
from summarizer import Budget
from summarizer.errors import Refusal
from tests.support.news import CHEESE, COMET, FERRY, JAGUARS, publish_unrelated
from tests.support.sagas import BRIDGE, FIRE, MINISTER, revise
from tests.support.site import publish

pytestmark = pytest.mark.django_db


def titles(typed, **options):
    return [card.title for card in search(Edition(None), typed, **options).cards]


def test_words_phrases_alternatives_and_exclusions():
    for report in (FERRY, COMET, CHEESE):
        publish(*report)
    for typed, found in {
        "FARE rising": [FERRY],
        "the comet’s tail?": [COMET],
        "comet ferry": [],
        "comet OR ferry": [COMET, FERRY],
        "said -comet": [FERRY],
        "said NOT comet": [FERRY],
        "said AND NOT comet": [FERRY],
        '"goat cheese"': [CHEESE],
        "“cheese goat”": [],
        '"price of fuel': [FERRY],
        "-comet": [],
        "it": [],
    }.items():
        assert titles(typed) == [title for title, _ in found], typed


@pytest.mark.parametrize(
    ("text", "found", "not_found"),
    [
        ("Die Bürgermeisterin eröffnete die neuen Brücken über den Fluss.", "brucke", "Tunnel"),
        ("Правительство одобрило строительство новых мостов через реку.", "МОСТЫ", "тоннель"),
        ("一艘货轮周二在浓雾中撞上港口大桥的桥墩。", "港口大桥", "大港"),
        ("東京で大きな地震があり、電車が止まりました。", "地震 電車", "京都"),
        ("서울에서 새로운 다리가 개통되었습니다.", "서울", "부산"),
        ("सरकार ने नदी पर नए पुल के निर्माण को मंजूरी दी।", "निर्माण", "सुरंग"),
        ("The U.S. spent $3.5 billion on COVID-19 tests at AT&T.", "covid-19 at&t $3.5 U.S.", "covid-20"),
    ],
)
def test_any_script_is_found(text, found, not_found):
    publish("News", text)
    assert (titles(found), titles(not_found)) == (["News"], [])


def test_any_typed_text_is_a_valid_query():
    publish(*FERRY)
    edition = Edition(None)

    @given(
        st.text()
        | st.lists(st.sampled_from([*"\"'-*():&|!^\\%\0 ", "OR", "NOT", "NEAR", "ferry"])).map("".join)
    )
    @example("ferry " * 5000)
    @example("ﷺ" * 300)
    @example("\ud800 ferry")
    def ask(typed):
        assert len(search(edition, typed).cards) <= 1

    ask()


def test_a_story_is_one_result_and_headlines_come_before_mentions():
    for number, report in enumerate(BRIDGE):
        publish(*report, f"Outlet {number}", hours_ago=900 - number)
    publish(COMET[0], COMET[1] + " The best view is from the bridge.")
    story, mention = titles("bridge")
    assert (story in [report.title for report in BRIDGE], mention) == (True, COMET[0])
    assert titles("bridge", latest=True) == [mention, story]


def test_the_summary_answers_the_query():
    publish(*BRIDGE.first)
    edition = Edition(None)
    edition.budget = Budget(25)
    assert "timber" in search(edition, "timber").cards[0].summary
    assert "timber" not in search(edition, "fog").cards[0].summary


def test_paging_repeats_and_drops_nothing_while_articles_arrive(monkeypatch):
    monkeypatch.setattr(results, "MATCHES_AT_ONCE", 2)
    wanted = {article.title for article in publish_unrelated(8)}
    seen, cursor = [], ""
    for report in (FERRY, COMET, CHEESE):
        page = search(Edition(None), '"the"', cursor, size=3)
        seen, cursor = seen + [card.title for card in page.cards], page.cursor
        publish(*report)
    assert (sorted(seen), cursor) == (sorted(wanted), "")
    with pytest.raises(Refusal, match="not a page"):
        search(Edition(None), "the", "1-x")


def test_results_fall_into_labelled_topics():
    for month, report in enumerate(JAGUARS):
        publish(*report, hours_ago=720 * month)
    page = search(Edition(None), "jaguar")
    assert {topic.label for topic in page.topics} == {"Solihull factory", "Amazon rainforest"}
    in_topic = titles("jaguar", topic="Amazon rainforest")
    assert sorted(in_topic) == ["Jaguar cubs filmed", "Ranchers fined over jaguar traps"]


def test_the_index_follows_revision_and_pruning():
    article, pruned = publish(*BRIDGE.first), publish(*MINISTER.first)
    revise(article, FIRE.first)
    pruned.delete()
    assert (titles("timber OR Varrance"), titles("firefighters")) == ([], [FIRE.first.title])


def test_a_muted_word_of_its_text_hides_an_archived_story(reader):
    publish(*FERRY, hours_ago=24 * 30)
    assert len(search(Edition(reader), "ferry").cards) == 1
    mute(reader, MuteKind.WORD, "fuel")
    page = search(Edition(reader), "ferry")
    assert (page.cards, page.hidden) == ([], 1)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has this index.")
def test_matches_are_ranked_without_reading_their_articles():
    plan = rows(f"EXPLAIN QUERY PLAN SELECT source_id, published, language FROM {SQLITE_GROUPED}")
    assert "COVERING INDEX stories_search_articles" in str(plan)
