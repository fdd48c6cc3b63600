import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from categorizer.classifier import STRONG, Classifier, Verdict, verdict_of
from categorizer.recent import Recent, _Text, moves
from categorizer.starter import STARTER_CATEGORIES, starter_classifier, starter_glossary, starter_lists
from portal.demo.sample import sample_articles
from summarizer.analysis import analyse
from summarizer.terms import stems_of
from tests.support.categories import VAGUE
from tests.support.command import environment

LISTS = st.dictionaries(
    st.sampled_from(["a", "b", "c"]),
    st.dictionaries(st.sampled_from("pqrstu"), st.integers(-100, 100).filter(bool)),
    min_size=1,
)


def test_the_starter_lists_file_the_sample_edition_and_find_every_category():
    answers = [
        (each.category, starter_classifier("en").classify(analyse(each.text, each.title)).category)
        for each in sample_articles()
    ]
    right = [label for label, answer in answers if label == answer]
    assert len(right) >= 0.9 * len(answers)
    assert set(right) == set(STARTER_CATEGORIES)


@pytest.mark.parametrize(
    ("language", "text", "category"),
    [
        ("de", "Der Trainer lobte die Mannschaft nach dem Sieg im Halbfinale.", "sport"),
        ("fr", "Le procureur a requis dix ans de prison contre le suspect.", "crime"),
        ("es", "El banco central teme que la inflación frene la economía.", "business"),
    ],
)
def test_other_languages_have_starter_lists(language, text, category):
    assert starter_classifier(language).classify(analyse(text, language=language)) == (category, False)


@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
def test_starter_lists_are_alike_in_size_and_hold_no_stop_word(language):
    sizes = [len(keywords) for keywords in starter_lists(language).values()]
    assert tuple(starter_lists(language)) == STARTER_CATEGORIES
    assert max(sizes) <= 1.3 * min(sizes)
    assert [
        word for stem, word in starter_glossary(language).items() if stems_of(word, language) != [stem]
    ] == []


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (VAGUE[1], "en"),
        ("", "en"),
        ("The referee met the surgeon.", "en"),
        ("Valmentaja kiitti joukkuetta.", "fi"),
    ],
)
def test_an_article_that_fits_nowhere_or_two_places_is_weak_and_gets_no_k3(text, language):
    classifier = starter_classifier(language)
    verdict = classifier.classify(analyse(text, language=language))
    assert verdict.weak
    assert classifier.category_weights(verdict) == {}


def test_cosine_does_not_favour_a_list_for_being_heavy_or_long():
    classifier = Classifier({"light": {"kettl": 1}, "heavy": {"kettl": 100, "lane": 100, "door": 100}})
    assert classifier.classify(analyse("The kettle.", language="en")) == ("light", False)


@given(LISTS)
def test_cw_is_at_least_one_and_has_the_sign_of_the_keyword(lists):
    name = next(iter(lists))
    weights = Classifier(lists).category_weights(Verdict(name, weak=False))
    for stem in "pqrstu":
        own = lists[name].get(stem, 0)
        if own >= STRONG:
            assert 1 <= weights[stem] <= 2
        elif own <= -STRONG or (own <= 0 and any(other.get(stem, 0) >= STRONG for other in lists.values())):
            assert -2 <= weights[stem] <= -1
        else:
            assert stem not in weights


def test_the_starter_classifier_needs_nothing_heavy():
    script = "import sys, categorizer.starter; print({'django', 'scipy', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], env=environment(), text=True) == "set()\n"


@given(
    st.lists(LISTS, min_size=2, max_size=4), st.dictionaries(st.sampled_from("pqrstu"), st.floats(0.01, 1))
)
def test_an_article_tried_on_one_change_after_another_is_filed_as_if_afresh(changes, vector):
    article = Recent(1, Verdict("none", weak=True), True, _Text("", vector))
    for classifier in map(Classifier, changes):
        [move] = moves([article], classifier)
        assert move.to == verdict_of(classifier.cosines(vector))
