from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer import Brief, Budget, Refusal, Weights
from summarizer.analysis import analyse
from summarizer.coverage import Coverage
from summarizer.explanation import explain
from summarizer.formula import Formula
from summarizer.taste import Leaning, stated_taste
from tests.support.bridge_story import TEXT, TITLE, summary_of

BRIDGE = Coverage([analyse(TEXT, TITLE)])
STEMS = st.sampled_from(BRIDGE.documents[0].stems)
SIGNED = st.floats(1, 2) | st.floats(-2, -1)
SCALES = st.just(0.0) | st.just(1.0) | st.floats(1, 10)
WEIGHTS = st.builds(Weights, st.floats(0.1, 10), st.floats(0, 10), SCALES, SCALES)
BRIEFS = st.builds(
    Brief,
    weights=WEIGHTS,
    method=st.sampled_from(["paper", "nutgraf"]),
    category=st.dictionaries(STEMS, SIGNED),
    taste=st.dictionaries(STEMS, st.builds(Leaning, SIGNED, st.floats(0, 1))),
)


def c_and_d(sentences, useful_count):
    """Keywords are numbers, and those below 100 are the heavy ones."""
    text = "\n\n".join(" ".join(map(str, sentence)) for sentence in sentences)
    grid = Coverage([analyse(text, language="en")]).grid
    formula = Formula(grid, np.array([1 / int(stem) for stem in grid.stems]), useful_count)
    return list(zip(*formula.c_and_d(), strict=True))


def test_the_papers_sentence_with_three_useful_keywords_of_five():
    first, _ = c_and_d([[10, 11, 12, 100, 101], range(10, 35)], useful_count=25)
    assert first == pytest.approx((3 / 5, 3 / 25))


def test_the_papers_long_sentence_loses_to_its_short_one():
    long, short, _ = c_and_d([[*range(10, 15), *range(100, 115)], range(20, 24), range(10, 40)], 30)
    assert long == pytest.approx((5 / 20, 5 / 30))
    assert short == pytest.approx((4 / 4, 4 / 30))
    assert np.prod(long) < np.prod(short)


@pytest.mark.parametrize(
    ("k3", "k4", "product"), [(2, 3, 6), (2, -3, -6), (-2, 3, 3), (-2, -3, -6), (-2, 1, 1)]
)
def test_the_sign_table(k3, k4, product):
    formula = Formula(Coverage([analyse("Rain", language="en")]).grid, np.ones(1), useful_count=1)
    brief = Brief(weights=Weights(a=1, b=1), category={"rain": k3}, taste={"rain": Leaning(k4)})
    assert formula.factors(brief).terms == [product]


def scores(brief, coverage=BRIDGE):
    return np.array([explained.score for explained in explain(coverage, brief)])


def test_a_score_worked_out_by_hand():
    coverage = Coverage([analyse("Rain hit the port. Rain and wind shut the road.", "Port news", "en")])
    brief = Brief(
        weights=Weights(k1=1, k2=2, a=1.5, b=2),
        method="paper",
        category={"rain": 2, "road": -1, "wind": -1},
        taste={"wind": Leaning(1.5), "shut": Leaning(-1, evidence=0.25)},
    )
    rain, hit, port = 2 / 7 * 3, 1 / 7, 1 / 7 * (1 + 2)
    wind, shut, road = 1 / 7 * 3, 1 / 7 * (0.75 - 0.25 * 2), 1 / 7 * -1.5
    expected = [3 / 3 * 3 / 6 * (rain + hit + port), 4 / 4 * 4 / 6 * (rain + wind + shut + road)]
    assert scores(brief, coverage) == pytest.approx(expected)


@settings(max_examples=150)
@given(BRIEFS, STEMS, st.floats(1, 2), st.floats(0, 1))
def test_a_like_never_lowers_a_score_and_a_dislike_never_raises_one(brief, stem, weight, evidence):
    others = {other: leaning for other, leaning in brief.taste.items() if other != stem}
    neutral, liked, disliked = (
        scores(replace(brief, taste=others | added))
        for added in ({}, {stem: Leaning(weight, evidence)}, {stem: Leaning(-weight, evidence)})
    )
    assert all(liked >= neutral - 1e-9)
    assert all(disliked <= neutral + 1e-9)


@pytest.mark.parametrize("method", ["paper", "nutgraf"])
@pytest.mark.parametrize("change", [{"k1": 5}, {"k2": 5}, {"a": 5}, {"b": 5}])
def test_each_weight_governs_the_scores(method, change):
    brief = Brief(method=method, category={"ferri": 1}, taste={"salt": Leaning(1)})
    before, after = scores(brief), scores(replace(brief, weights=Weights(**change)))
    assert not np.allclose(before / before.sum(), after / after.sum())


@pytest.mark.parametrize("method", ["paper", "nutgraf"])
def test_zero_turns_the_category_and_the_reader_off(method):
    off = Weights(a=0, b=0)
    steered = Brief(Budget(), off, method, {"toll": 2}, stated_taste(["falcons"], ["bridge"], "en"))
    assert list(scores(steered)) == list(scores(Brief(method=method)))
    assert "falcons" in summary_of(weights=off, method=method, query="falcons").text


@pytest.mark.parametrize("wrong", [{"k1": 0}, {"k2": -1}, {"a": 0.5}, {"b": 11}, {"k1": float("nan")}])
def test_weights_out_of_range_are_refused(wrong):
    with pytest.raises(Refusal, match="must be"):
        Weights(**wrong)
