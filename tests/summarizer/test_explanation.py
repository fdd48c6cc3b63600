import pytest

from summarizer import Brief, Budget, Weights, summarize_coverage
from summarizer.analysis import analyse
from summarizer.coverage import Coverage
from summarizer.explanation import explain
from summarizer.taste import stated_taste
from tests.support.bridge_story import OPENING, TEXT, TITLE

COVERAGE = Coverage([analyse(f"{TEXT}\n\nClick here for more on the bridge.", TITLE)])
TASTE = stated_taste(["falcons"], ["tolls"], "en")


def about(word, brief, coverage=COVERAGE):
    return next(each for each in explain(coverage, brief) if word in each.sentence.text)


@pytest.mark.parametrize("method", ["nutgraf", "paper", "lead"])
def test_the_parts_add_up_and_match_the_summary(method):
    brief = Brief(method=method, taste=TASTE, category={"ferri": 1.5})
    explained = explain(COVERAGE, brief)
    for each in explained:
        keywords = sum(keyword.contribution for keyword in each.keywords)
        assert each.score == pytest.approx(each.scale * keywords + sum(each.adjustments.values()))
    chosen = tuple(each.sentence for each in explained if each.chosen)
    assert chosen == summarize_coverage(COVERAGE, brief).sentences


def test_keywords_are_real_words_with_their_factors():
    brief = Brief(weights=Weights(1, 2, 1.5, 2), method="paper", taste=TASTE, category={"ferri": 2})
    keywords = {keyword.word: keyword for keyword in about("ferries", brief).keywords}
    assert (keywords["ferries"].k2, keywords["ferries"].k3, keywords["ferries"].k4) == (0, 3, 1)
    assert keywords["bridge"].k2 == 2
    liked = about("falcons", brief).keywords[0]
    assert (liked.word, liked.k4, liked.evidence) == ("falcons", 4, 1)


@pytest.mark.parametrize(
    ("word", "reason"),
    [("Monday", "what happened"), ("falcons", "of interest"), ("Tolls", "disliked"), ("Click", "promotion")],
)
def test_each_sentence_has_its_reason(word, reason):
    assert reason in about(word, Brief(taste=TASTE)).reason


def test_a_cut_sentence_and_one_already_read_say_so():
    assert "cut short" in about("Monday", Brief(Budget(3))).reason
    update = Coverage([analyse(TEXT)], earlier=[analyse(OPENING)])
    assert "read already" in about("Monday", Brief(), update).reason
