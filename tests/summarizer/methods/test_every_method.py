import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from summarizer import Brief, Budget, Refusal, summarize_coverage
from summarizer.analysis import analyse
from summarizer.coverage import Coverage
from summarizer.methods import METHODS, method_named
from tests.support.wordnet import need_wordnet

WORDS = [
    "Rain",
    "fell",
    "river",
    "the",
    "of",
    "He",
    "Dr.",
    "3.5",
    "“",
    "”",
    ".",
    ".",
    "?",
    "\n\n",
    "東京。",
    "…",
]
TEXTS = st.text(max_size=80) | st.lists(st.sampled_from(WORDS), max_size=60).map(" ".join)
BUDGETS = st.builds(
    Budget, st.integers(1, 100), st.sampled_from(["words", "characters", "sentences", "percent"])
)

FLOOD = (
    "The river flooded the old town on Monday after a week of rain. "
    "Engineers said the flood wall by the river had failed in two places. "
    "The council opened three shelters for families from the flooded town. "
    "Volunteers carried the museum's violins to safety."
)


@pytest.fixture(params=METHODS)
def method(request):
    if request.param == "csis":
        need_wordnet()
    return request.param


def summary_of(texts, brief, earlier=(), language="en"):
    documents, read = ([analyse(text, language=language) for text in group] for group in (texts, earlier))
    return summarize_coverage(Coverage(documents, read), brief)


@settings(max_examples=40)
@given(st.lists(TEXTS, min_size=1, max_size=3), BUDGETS, st.sampled_from(["", "river", "the"]))
@example([""], Budget(), "")
@example(["It is. So it was.", ""], Budget(), "")
@example(["", FLOOD, FLOOD], Budget(3), "river")
@example(["Rain fell. " * 30], Budget(50, "percent"), "")
def test_within_budget_verbatim_in_order_and_deterministic(method, texts, budget, query):
    brief = Brief(budget, method=method, query=query)
    summary = summary_of(texts, brief)
    total = sum(len(analyse(text, language="en").spans) for text in texts)
    length, limit = {
        "words": (len(summary.text.split()), budget.amount),
        "characters": (len(summary.text), budget.amount),
        "sentences": (len(summary.sentences), budget.amount),
        "percent": (len(summary.sentences), max(1, total * budget.amount / 100)),
    }[budget.unit]
    assert length <= limit
    for sentence in summary.sentences:
        original = texts[sentence.document][sentence.start : sentence.end]
        assert sentence.text in (original, original + "…")
    assert len({sentence.text for sentence in summary.sentences}) == len(summary.sentences)
    if len(texts) == 1:
        assert list(summary.sentences) == sorted(summary.sentences, key=lambda sentence: sentence.start)
    assert summary_of(texts, brief) == summary


def test_a_query_brings_in_its_sentence(method):
    brief = Brief(Budget(2, "sentences"), method=method, query="Where is the violin?")
    assert "violins" in summary_of([FLOOD], brief).text


def test_what_was_read_does_not_come_back(method):
    news = "Police arrested the wall's builder for fraud on Friday."
    assert summary_of([f"{FLOOD} {news}"], Brief(method=method), earlier=[FLOOD]).text == news
    assert summary_of([FLOOD], Brief(method=method), earlier=[FLOOD]).text == ""


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Der Fluss überflutete am Montag die Stadt. Die Stadt öffnete drei Unterkünfte für Familien."),
        ("zh", "星期一河水淹没了老城区。市政府为老城区的家庭开放了三个避难所。"),
    ],
)
def test_other_languages_get_a_summary(method, language, text):
    brief = Brief(Budget(1, "sentences"), method=method)
    assert len(summary_of([text], brief, language=language).sentences) == 1


def test_an_unknown_method_lists_the_known_ones():
    with pytest.raises(Refusal, match=r"no method “best”.*lexrank"):
        method_named("best")
