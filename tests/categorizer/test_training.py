from datetime import timedelta

import pytest

from categorizer import chores, training
from categorizer.accuracy import accuracy_of
from categorizer.categories import merge_category
from categorizer.chores import is_due, retrain_lists
from categorizer.current import current_lists
from categorizer.examples import examples_of
from categorizer.filing import set_editor_label
from categorizer.learning import learn
from categorizer.models import Learning
from tests.support.categories import VOCABULARY, decide, filed, id_of, keywords_of, made_up
from tests.support.site import publish


@pytest.fixture
def articles(db, monkeypatch):
    monkeypatch.setattr(chores, "FEWEST_NEW", 10)
    return [publish(*made_up(name, seed), category=name) for name in VOCABULARY for seed in range(4)]


def test_retraining_learns_real_words_refiles_guesses_and_keeps_decisions(articles, editor):
    unclear = publish("Peloton at the velodrome", "The peloton left the velodrome. The peloton came back.")
    assert filed(unclear).endswith("(weak)")
    for lap in range(4):
        publish(f"Lap {lap}", "The peloton was cheered all round the velodrome.", category="sport")
    decide(editor, keywords_of("sport").ban(["coach"]) | keywords_of("sport").reweight(["match"], 7))
    retrain_lists()
    sport = keywords_of("sport")
    assert filed(unclear) == "sport"
    assert (sport.row("coach").weight, sport.row("match").weight) == (0, 7)
    assert sport.row("coach").learned > 0
    assert keywords_of("health").row("cathet").word == "catheter"
    assert {example.word for example in examples_of(keywords_of("health"), "cathet")} == {"catheter"}
    assert accuracy_of(current_lists(), "en").overall == (16, 16)


def test_the_chore_rests_until_there_is_something_to_learn(articles):
    retrain_lists()
    lists = current_lists()
    retrain_lists()
    assert current_lists() is lists
    set_editor_label(articles[0].pk, id_of("crime"))
    retrain_lists()
    assert Learning.objects.get().labelled[str(id_of("crime"))] == 1


def test_a_retraining_that_fails_leaves_the_lists_whole(articles, monkeypatch):
    monkeypatch.setattr(training, "lists_changed", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        retrain_lists()
    assert Learning.objects.get().lists == {}


def test_a_merge_made_during_retraining_is_kept(articles, monkeypatch):
    def learn_while_an_editor_merges(*arguments):
        merge_category(id_of("health"), id_of("sport"))
        return learn(*arguments)

    monkeypatch.setattr(training, "learn", learn_while_an_editor_merges)
    retrain_lists()
    assert {"cathet", "peloton"} <= set(keywords_of("sport").shown("positive"))
    assert accuracy_of(current_lists(), "en").recall("sport") == (8, 8)
    assert Learning.objects.get().outdated


def test_the_sample_is_bounded_and_prefers_editors_labels(articles, monkeypatch):
    monkeypatch.setattr(training, "MOST_LABELLED", 11)
    set_editor_label(articles[0].pk, id_of("sport"))
    _, read = training._read("en", current_lists())
    assert read == [articles[11].pk, articles[7].pk, articles[0].pk]


@pytest.mark.parametrize(
    ("new", "learned_from", "hours", "corrected", "due"),
    [
        (19, 0, 99, True, False),
        (20, 0, 0, False, True),
        (0, 5000, 99, False, False),
        (0, 5000, 0, True, True),
        (499, 5000, 1, False, False),
        (500, 5000, 1, False, True),
        (1, 5000, 24, False, True),
    ],
)
def test_when_retraining_is_due(new, learned_from, hours, corrected, due):
    assert is_due(new, learned_from, timedelta(hours=hours), corrected) == due


def test_a_starter_keyword_keeps_its_word_whatever_form_articles_use(articles):
    for bank in range(3):
        publish(f"Bank {bank}", "They inflate the figures.", category="business")
    retrain_lists()
    business = keywords_of("business")
    assert business.row(business.stem_for("inflate")).word == "inflation"
