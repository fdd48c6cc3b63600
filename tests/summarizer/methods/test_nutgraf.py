import pytest

from summarizer import Brief, Budget, Weights, summarize, summarize_coverage
from summarizer.analysis import analyse
from summarizer.coverage import Coverage
from summarizer.sieve import SLOTS
from summarizer.taste import Leaning, stated_taste
from tests.support.bridge_story import OPENING, TEXT, TITLE, summary_of


def personal(likes=(), dislikes=(), text=TEXT):
    return summary_of(text, taste=stated_taste(likes, dislikes, "en")).text


def test_it_says_what_happened_and_uses_its_budget():
    summary = summary_of()
    assert summary.sentences[0].text == OPENING
    assert 45 <= len(summary.text.split()) <= 60


def test_a_new_reader_gets_exactly_the_generic_summary():
    assert summary_of(taste={"falcon": Leaning(2, evidence=0), "cricket": Leaning(2)}) == summary_of()


@pytest.mark.parametrize("topic", ["falcons", "marathon", "Shopkeepers"])
def test_a_like_pulls_its_sentence_in_after_the_opening(topic):
    assert topic not in personal()
    assert topic in personal([topic, "cricket", "opera"])
    assert personal([topic]).startswith(OPENING)


def test_a_dislike_pushes_its_sentence_out():
    assert "repairs" in personal()
    assert "repairs" not in personal(dislikes=["repair"])


def test_disliking_the_subject_still_leaves_a_summary():
    assert personal(dislikes=["bridge", "harbour", "tower"])


def test_a_phrase_counts_only_where_all_its_words_are():
    assert personal(["coast guard"]) == personal()
    assert "coast road" in personal(["coast road"])


def test_a_few_mild_leanings_are_enough_to_change_a_summary():
    birds = {stem: Leaning(1.2, 0.15) for stem in ("falcon", "nest", "owl")}
    sport = {stem: Leaning(1.2, 0.15) for stem in ("marathon", "rout", "goal")}
    assert "falcons" in summary_of(taste=birds).text
    assert "marathon" in summary_of(taste=sport).text


def test_many_strong_interests_do_not_push_out_what_happened():
    stems = ["falcon", "nest", "cathedr", "marathon", "rout", "organis", "toll", "coast", "trade", "winter"]
    assert summary_of(taste=dict.fromkeys(stems, Leaning(2, 0.9))).text.startswith(OPENING)


@pytest.mark.parametrize(
    "furniture",
    [
        f"{TITLE}.",
        "By Ann Lee and Tom Okafor.",
        "Inspectors (left) look at the cracks in the harbour bridge towers.",
        "Workers climb the cracked towers of the harbour bridge (Photo: city council).",
        "Sign up for news of the harbour bridge and its cracked towers.",
        "Ann Lee contributed to this report on the harbour bridge.",
        "What the cracks in the harbour bridge towers mean",
        "Why have the towers of the harbour bridge cracked?",
        "| Harbour bridge | Cracks | Towers | Closed. |",
        '"The cracks in the harbour bridge towers are deep.',
    ],
)
def test_what_is_no_part_of_the_report_stays_out(furniture):
    summary = summary_of(f"{furniture}\n\n{TEXT}", budget=Budget(100, "percent"))
    assert summary.text == " ".join(TEXT.split())


def test_a_pronoun_comes_only_with_the_sentence_that_explains_it():
    text = f"{TEXT}\n\nMayor Ida Voss stayed at home all day. She plans a referendum on a tunnel."
    assert "Voss stayed at home all day. She plans a referendum" in personal(["referendum"], text=text)
    assert "She" not in summarize(text, likes="referendum", words=8).text


def test_a_retold_sentence_is_used_once():
    retold = "Inspectors found cracks in two towers of Port Ellery's harbour bridge, which closed on Monday."
    assert summary_of(f"{TEXT}\n\n{retold}", budget=Budget(20, "sentences")).text.count("Ellery") == 1


def test_an_opening_without_keywords_blocks_no_other_sentence():
    assert OPENING in summary_of(f"It was all over before then.\n\n{TEXT}").text


def test_a_story_draws_on_several_outlets_without_repeating_their_leads():
    other = (
        "Port Ellery closed its harbour bridge on Monday when inspectors found cracks in two of the towers. "
        "The transport minister has ordered checks of every bridge built in the same decade."
    )
    summary = summarize([TEXT, other], likes="minister")
    assert {sentence.document for sentence in summary.sentences} == {0, 1}
    assert summary.text.count("Ellery") == 1


def test_a_story_opens_with_the_news_and_tells_it_once_in_any_words():
    background = "Ferries stopped running in 1971. Engineers will repair the cracked towers of the bridge."
    rewrite = "Cracked towers have forced Port Ellery to shut its main crossing, officials announced today."
    summary = summarize([background, TEXT, rewrite], words=200)
    assert summary.text.startswith(OPENING)
    assert rewrite not in summary.text


def test_a_sentence_is_cut_only_when_none_fits():
    assert summary_of(budget=Budget(6)).text == "The harbour bridge in Port Ellery…"
    assert summary_of(budget=Budget(24, "characters")).text == "The harbour bridge in…"
    assert "…" not in summary_of(budget=Budget(13)).text


def test_notes_without_full_sentences_still_get_a_summary():
    assert "budget" in summarize("- budget approved for the new library\n- next meeting in May").text


def test_a_long_budget_is_filled_past_the_careful_rounds():
    text = " ".join(f"Depot {n}0 sent {n}1 to {n}2 and {n}3." for n in range(100, 500))
    assert len(summarize(text, percent=75).sentences) == 300


def test_one_coverage_serves_each_brief_as_a_fresh_one_would():
    kept = Coverage([analyse(TEXT, TITLE)])
    for brief in (
        {},
        {"taste": {"falcon": Leaning(2)}},
        {"category": {"repair": -2, "engin": -2}},
        {"budget": Budget(60, "percent")},
        {"budget": Budget(30), "weights": Weights(k2=9)},
        {},
    ):
        assert summarize_coverage(kept, Brief(**brief)) == summary_of(**brief)


def test_however_many_likes_the_text_lacks_they_change_nothing():
    absent = {f"absent{number}": Leaning(2) for number in range(3 * SLOTS)}
    assert summary_of(taste=absent, query=" ".join(absent)) == summary_of()
