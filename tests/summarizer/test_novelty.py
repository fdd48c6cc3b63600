import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.analysis import analyse
from summarizer.novelty import Knowledge, novel_sentences
from summarizer.turning_points import turns_in
from tests.support.sagas import BRIDGE, FIRE, SAGAS


def new_sentences(report, *read):
    document, *earlier = (analyse(text, title, "en") for title, text in (report, *read))
    [novel] = novel_sentences([document], earlier)
    return [document.text[slice(*span)] for span, new in zip(document.spans, novel, strict=True) if new]


@pytest.mark.parametrize("saga", SAGAS)
@pytest.mark.parametrize("titled", [True, False])
def test_a_rewrite_has_nothing_new_and_a_development_leads_with_news(saga, titled):
    first, rewrite, development = ((title if titled else "", text) for title, text in saga)
    assert new_sentences(rewrite, first) == []
    assert saga.development.text.startswith(new_sentences(development, first, rewrite)[0])


def test_the_background_of_a_development_is_left_out():
    news = " ".join(new_sentences(FIRE.development, FIRE.first))
    assert "boiler room" in news
    assert "firefighters" not in news


def test_a_sentence_added_to_a_known_text_is_all_that_is_new():
    added = "Divers will examine the foundations at low tide tomorrow."
    assert new_sentences((BRIDGE.first.title, f"{BRIDGE.first.text} {added}"), BRIDGE.first) == [added]


def test_another_event_is_new_throughout():
    assert " ".join(new_sentences(FIRE.first, BRIDGE.first)) == FIRE.first.text


def test_a_toll_that_rises_is_news():
    report = (
        "At least {} people have died in floods in the Orle valley. Roads to the villages are under water."
    )
    first, later = (analyse(report.format(toll), f"Orle floods kill {toll}", "en") for toll in (12, 40))
    news = Knowledge([first]).news_in(later)
    assert (news.turn, news.sentences) == (True, [True, False])


@pytest.mark.parametrize(
    ("headline", "turns"),
    [
        ("Minister quits", ["departure"]),
        ("Minister urged to resign", []),
        ("No arrests yet, but two killed", ["death"]),
    ],
)
def test_a_turn_counts_only_if_it_happened(headline, turns):
    assert turns_in(headline) == turns


@given(st.text(max_size=200), st.text(max_size=30))
def test_nothing_that_was_read_is_new(text, title):
    assert new_sentences((title, text), BRIDGE.first, (title, text)) == []
