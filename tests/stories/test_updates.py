import pytest

from stories.updates import is_development, timeline
from summarizer.analysis import analyse
from summarizer.coverage import Coverage
from summarizer.terms import stems_of
from tests.support.sagas import BRIDGE, SAGAS, Report

BACKGROUND = " The Kelmouth harbour bridge was closed on Tuesday after a cargo ship struck one of its piers."
DEMOLITION = Report(
    "Kelmouth bridge faces demolition",
    "Surveyors recommend demolition and a replacement tunnel costing millions." + BACKGROUND,
)
TUNNEL = Report(
    "Tunnel to replace Kelmouth bridge",
    "Councillors want a tunnel after surveyors recommended demolition of the span." + BACKGROUND,
)


def analysed(*reports):
    return [analyse(report.text, report.title, "en") for report in reports]


def comes_back(read, unread, voices="ab", markers=()):
    return is_development(Coverage(analysed(*unread), analysed(*read)), voices[: len(unread)], markers)


@pytest.mark.parametrize("saga", SAGAS)
def test_a_development_brings_a_story_back_and_a_rewrite_never_does(saga):
    every_word = stems_of(saga.rewrite.title, "en")
    assert not comes_back([saga.first], [saga.rewrite, saga.rewrite], markers=every_word)
    assert not comes_back([saga.rewrite], [saga.first])
    assert comes_back([saga.first], [saga.rewrite, saga.development])
    assert not comes_back([saga.first, saga.development], [saga.rewrite])


def test_other_news_needs_two_voices_or_a_word_that_matters_in_its_category():
    read = [BRIDGE.first]
    assert not comes_back(read, [DEMOLITION])
    assert not comes_back(read, [DEMOLITION, TUNNEL], voices="aa")
    assert comes_back(read, [DEMOLITION, TUNNEL])
    assert comes_back(read, [DEMOLITION], markers=stems_of("demolition", "en"))


def test_the_timeline_has_what_was_news_at_the_time():
    assert timeline(analysed(*BRIDGE)) == [[0, 1, 2, 3, 4], [], [0, 1, 2]]
