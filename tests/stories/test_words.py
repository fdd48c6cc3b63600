from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stories.models import WordSurvey
from stories.words.background import Background
from stories.words.clouds import SIZES, story_cloud
from stories.words.current import current_findings
from stories.words.phrases import key_phrases
from stories.words.survey import survey_if_due
from stories.words.tally import Counted, findings_of
from summarizer.analysis import analyse
from summarizer.terms import stems_of
from tests.support.sagas import BRIDGE, FIRE, MINISTER
from tests.support.site import publish


def analysed(saga):
    return [analyse(text, title, "en") for title, text in saga]


def counted(story, title, text, today=False, category="business"):
    return Counted(analyse(text, title, "en"), category, story, today, sampled=True)


def test_a_label_names_the_story_without_repeating_a_word():
    label = key_phrases(analysed(MINISTER), Background())
    assert "Odile Varrance" in label
    words = " ".join(label).lower().split()
    assert len(label) == 3
    assert len(words) == len(set(words))


def test_a_cloud_shrinks_what_the_archive_always_says_and_colours_an_outlets_own_words():
    documents, outlets = analysed(BRIDGE), ["Wire", "Courier", "Lantern"]
    words = {each.word: each for each in story_cloud(documents, outlets, Background()).words}
    assert (words["bridge"].size, words["bridge"].outlet) == (SIZES, "")
    usual = Background(1000, dict.fromkeys(stems_of("bridge", "en"), 900))
    assert {each.word: each.size for each in story_cloud(documents, outlets, usual).words}["bridge"] == 1

    texts = ["The rebels met the envoy. The rebels left.", "The militants met the envoy. The militants left."]
    cloud = story_cloud([analyse(text, language="en") for text in texts], outlets[:2], Background())
    assert {each.word: (each.outlet, each.colour) for each in cloud.words if each.outlet} == {
        "rebels": ("Wire", 1),
        "militants": ("Courier", 2),
    }
    assert cloud.outlets == {"Wire": 1, "Courier": 2}


@given(st.lists(st.tuples(st.text(max_size=80), st.text(max_size=20)), max_size=3))
def test_any_texts_have_a_label_and_a_cloud(texts):
    documents = [analyse(text * 2, title, "en") for text, title in texts]
    assert len(key_phrases(documents, Background())) <= 3
    assert all(
        1 <= each.size <= SIZES for each in story_cloud(documents, "abc"[: len(texts)], Background()).words
    )


def test_a_trend_is_what_today_has_more_of_than_the_archive():
    usual = [counted(n, "Markets move", f"Markets moved for firm{n}.", today=n < 6) for n in range(60)]
    news = [counted(99, "Tariffs bite", f"Tariffs hit exporter{n}.", today=True) for n in range(3)]
    trends = findings_of(usual + news).trends
    for scope in ("", "business"):
        assert max(trends[scope], key=lambda each: each.size).word == "Tariffs"


def test_a_rare_language_does_not_take_over_the_trends():
    english = [counted(n, "Tariffs bite", f"Tariffs hit firm{n}.", today=True) for n in range(4)]
    english += [counted(n, f"Item{n}", f"Thing{n} went.", today=True) for n in range(4, 200)]
    german = [
        Counted(analyse("Am Donnerstag.", "Donnerstag", "de"), "", n, True, True) for n in range(200, 203)
    ]
    assert max(findings_of(english + german).trends[""], key=lambda each: each.size).word == "Tariffs"


def test_a_title_a_first_name_or_a_prefix_is_no_trend():
    title, text = (
        "Gov. Odile Varrance backs anti-toll march",
        "Gov. Odile Varrance joined the anti-toll march.",
    )
    trends = findings_of([counted(n, title, text, today=True) for n in range(3)]).trends[""]
    assert {each.word for each in trends} == {"Varrance", "toll", "march"}


def test_a_category_learns_the_words_that_its_headlines_mark_news_with():
    articles = [
        counted(
            n, f"Acme orders recall of item{n}", f"The spokesman said that Acme began a recall of item{n}."
        )
        for n in range(4)
    ]
    findings = findings_of(articles)
    assert findings.important("business", "en") == set(stems_of("recall", "en"))
    assert not findings.important("sport", "en")


@pytest.mark.django_db
def test_the_survey_is_taken_again_when_much_has_arrived_or_time_has_passed():
    survey_if_due()
    assert current_findings().background("en").articles == 0
    publish(*BRIDGE.first)
    publish(*FIRE.first)
    survey_if_due()
    first = current_findings()
    assert first.background("en").articles == 2
    survey_if_due()
    assert current_findings() is first
    WordSurvey.objects.update(taken=WordSurvey.objects.get().taken - timedelta(hours=3))
    stale = WordSurvey.objects.get().taken
    survey_if_due()
    assert WordSurvey.objects.get().taken > stale
