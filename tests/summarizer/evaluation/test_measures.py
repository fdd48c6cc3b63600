from datetime import UTC, datetime, timedelta
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import Brief, Budget, summarize_coverage
from summarizer.analysis import analyse
from summarizer.coverage import Coverage
from summarizer.evaluation.grouping import b_cubed
from summarizer.evaluation.nuggets import Timed, measure_updates
from summarizer.evaluation.rouge import longest_common_subsequence, rouge_l, rouge_n, tokens
from summarizer.evaluation.summaries import References


def test_the_lectures_exercise():
    references = [
        "A Russian missile downed flight MH17",
        "Flight MH17 crashed because of a Russian missile",
        "MH17 crash was caused by a Russian missile",
    ]
    summary = tokens("Russian missile hit flight MH17 before crash")
    assert rouge_n(summary, list(map(tokens, references)), 2) == pytest.approx((5 / 18, 5 / 19))


def test_a_repeated_word_counts_only_as_often_as_the_reference_has_it():
    overlap = rouge_n(tokens("Rain, rain, rains"), [tokens("rain fell")], 1)
    assert (*overlap, overlap.f1) == pytest.approx((1 / 3, 1 / 2, 2 / 5))


def test_rouge_l_minds_the_order():
    reference = [tokens("police killed the gunman")]
    assert rouge_l(tokens("police shot the gunman"), reference).f1 == 3 / 4
    assert rouge_l(tokens("the gunman shot police"), reference).f1 == 1 / 2
    assert rouge_l([], reference).f1 == 0


@given(st.text("abc", max_size=12), st.text("abc", max_size=12))
def test_the_longest_common_subsequence_matches_its_definition(one, other):
    @cache
    def longest(a, b):
        if not (a and b):
            return 0
        return 1 + longest(a[1:], b[1:]) if a[0] == b[0] else max(longest(a[1:], b), longest(a, b[1:]))

    assert longest_common_subsequence(one, other) == longest(one, other)


def test_sentence_measures_and_ratios():
    text = "Rain fell. Rivers rose. Rain closed roads. Schools shut."
    coverage = Coverage([analyse(text, language="en")])
    summary = summarize_coverage(coverage, Brief(Budget(2, "sentences"), method="lead"))
    measures = References(["The rivers rose. Roads were closed. Schools shut."], coverage).measure(summary)
    assert measures["sentence_precision"] == 1 / 2
    assert measures["sentence_recall"] == 1 / 3
    assert measures["compression"] == 22 / 56
    assert measures["retention"] == 5 / 9  # “rain” weighs 2


def test_b_cubed():
    # Precisions 1, 1, 1/3, 2/3, 2/3; recalls 2/3, 2/3, 1/3, 1, 1.
    assert b_cubed([1, 1, 2, 2, 2], "aaabb") == pytest.approx((11 / 15, 11 / 15))
    assert b_cubed([1, 2, 3, 4], "aabb") == (1, 1 / 2)


def test_a_late_update_is_discounted_and_a_repeat_earns_nothing():
    def at(hour, text):
        return Timed(datetime(2026, 3, 1, hour, tzinfo=UTC), text)

    nuggets = [at(2, "The dam burst"), at(2, "Villages were evacuated"), at(3, "The minister resigned")]
    updates = [at(14, "Troops evacuated two villages."), at(1, "A dam has burst."), at(5, "The dam burst.")]
    assert measure_updates(updates, nuggets, timedelta(hours=6), "en") == pytest.approx(
        {"nugget_recall": 2 / 3, "timely_recall": (1 + 1 / 4) / 3, "update_precision": 2 / 3}
    )
