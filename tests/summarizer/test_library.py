import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer import Brief, Budget, Refusal, summarize, summarize_coverage
from summarizer.analysis import MOST_CHARACTERS, Analysis, analyse
from summarizer.coverage import Coverage
from tests.support.bridge_story import OPENING, TEXT, TITLE


def test_each_kind_of_length():
    assert str(summarize(TEXT, sentences=1)) == OPENING
    assert len(summarize(TEXT, percent=50).sentences) == 4
    assert 150 < len(summarize(TEXT, characters=250).text) <= 250
    assert 25 < len(summarize(TEXT, words=40).text.split()) <= 40


def test_one_string_is_one_like_or_one_earlier_text():
    assert "falcons" in summarize(TEXT, likes="falcons").text
    assert summarize(TEXT, earlier=TEXT).text == ""


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (TEXT, {"words": 0}, "at least 1"),
        (TEXT, {"percent": 101}, "at most 100"),
        (TEXT, {"words": 9, "sentences": 2}, "one length"),
        (b"bytes", {}, "must be a string"),
        ("x" * (MOST_CHARACTERS + 1), {}, "at most 2,000,000"),
    ],
    ids=range(5),
)
def test_bad_input_is_refused(text, options, message):
    with pytest.raises(Refusal, match=message):
        summarize(text, **options)


def test_a_misspelt_unit_is_not_taken_for_sentences():
    with pytest.raises(Refusal, match="Choose from: words"):
        Budget(60, "word")


@pytest.mark.parametrize("nothing", ["", " \n", []])
def test_nothing_gives_an_empty_summary(nothing):
    assert summarize(nothing).text == ""


@settings(max_examples=50)
@given(st.just(TEXT) | st.text())
def test_a_stored_analysis_is_as_good_as_a_fresh_one(text):
    fresh = analyse(text, TITLE, "en")
    stored = Analysis.load(fresh.dump(), text, TITLE)
    for field in ("spans", "stems", "words", "sentence_terms", "counts", "word_for"):
        assert getattr(stored, field) == getattr(fresh, field)
    assert summarize_coverage(Coverage([stored]), Brief()) == summarize_coverage(Coverage([fresh]), Brief())


def test_words_are_shown_as_people_write_them():
    analysis = analyse("Ferries left Ellery. Two ferries sank.", language="en")
    assert analysis.words == ["ferries", "left", "Ellery", "Two", "sank"]
    assert analysis.sentence_terms == [[0, 1, 2], [3, 0, 4]]


def test_nothing_heavy_is_loaded_before_it_is_needed():
    program = f"""
import sys, summarizer.errors
assert "numpy" not in sys.modules
summarizer.summarize({TEXT!r})
assert not sys.modules.keys() & {{"django", "scipy", "nltk", "py3langid"}}
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
