"""Each method on an example small enough to work out on paper."""

from itertools import product
from math import comb, log, log2, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from summarizer import Brief, Budget, Refusal, summarize_coverage
from summarizer.analysis import analyse
from summarizer.corpus import Corpus
from summarizer.coverage import Coverage
from summarizer.methods import centrality, context, cosine, jaccard, lsa, vectors


def counts(*sentences):
    return vectors.count_terms(sentence.split() for sentence in sentences)[0]


def picked(method, *texts, sentences=1, **brief):
    coverage = Coverage([analyse(text, language="en") for text in texts])
    summary = summarize_coverage(coverage, Brief(Budget(sentences, "sentences"), method=method, **brief))
    return [sentence.text for sentence in summary.sentences]


def test_lead_takes_every_first_sentence_before_any_second():
    texts = "Rain fell. Rivers rose. Roads closed.", "Schools shut. Buses stopped."
    assert picked("lead", *texts, sentences=3) == ["Rain fell.", "Rivers rose.", "Schools shut."]


def test_centroid_is_the_cosine_with_the_summed_vectors():
    twice, once = 1 + log(3 / 2), 1 + log(3)
    centre = sqrt((2 * twice) ** 2 + 3 * once**2)
    sharing = (2 * twice**2 + once**2) / sqrt(twice**2 + once**2) / centre
    assert centrality.nearness_to_centroid(counts("a b", "a c", "d")) == approx(
        [sharing, sharing, once / centre]
    )


def test_lexrank_of_a_chain_of_three():
    # end = 0.05 + 0.85 · middle / 2, and middle = 0.05 + 0.85 · 2 · end
    assert centrality.lexranks(counts("a b", "b c", "c d")) == approx([19 / 74, 36 / 74, 19 / 74], abs=1e-5)


def test_lexrank_ignores_a_link_below_the_threshold():
    filler = " ".join(f"word{number}" for number in range(80))
    assert centrality.lexranks(counts("a b", f"b {filler}", "c")) == approx([1 / 3] * 3)


@pytest.mark.parametrize("method", ["centroid", "lexrank", "cosine", "csit"])
def test_the_sentence_that_shares_something_with_each_other_one_wins(method):
    text = "Farmers protested. Diesel vanished. Farmers blamed diesel taxes. Taxes doubled."
    assert picked(method, text) == ["Farmers blamed diesel taxes."]


def test_cosine_compares_with_the_frequent_terms_only():
    twice, once = 1 + log(3 / 2), 1 + log(3)
    scores = cosine.nearness_to_frequent_terms(counts("a b", "a", "c"), how_many=1)
    assert scores == approx([twice / sqrt(twice**2 + once**2), 1, 0])


def test_cosine_keeps_near_duplicates_once():
    texts = "Floods closed the harbour bridge.", "The harbour bridge was closed by floods. Ferries ran late."
    assert picked("cosine", *texts, sentences=3) == ["Floods closed the harbour bridge.", "Ferries ran late."]


def test_lsa_weighs_sentences_in_the_leading_topics():
    # Singular values 2 (the two equal rows) and 1.
    matrix = counts("a b", "a b", "c")
    assert lsa.topic_weights(matrix, topics=1) == approx([sqrt(2), sqrt(2), 0], abs=1e-9)
    assert lsa.topic_weights(matrix, topics=2) == approx([sqrt(2), sqrt(2), 1])


def test_lsa_leaves_out_the_weakest_topic():
    text = "Cats purr. Rain fell. Rain stopped. Prices rose. Prices eased. Voters queued. Voters left."
    assert "Cats purr." not in picked("lsa", text, sentences=6)


def test_the_weighted_jaccard_coefficient():
    # (2, 1, 0) and (1, 1, 1): 3 / (5 + 3 − 3)
    assert jaccard.coefficients(np.array([[3.0]]), np.array([5.0]), np.array([3.0]))[0, 0] == approx(3 / 5)


FIRST = "Gales felled trees. Ferries stayed in the harbour."
SECOND = "Gales damaged roofs. Schools closed. Ferries stayed."
# Ferries with ferries is 2/3, gales with gales is 1/5, and every other pair is 0.


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("jaccard", ["Ferries stayed in the harbour.", "Ferries stayed."]),
        ("jaccard-ascending", ["Gales felled trees.", "Schools closed."]),
        ("jaccard-weighted", ["Gales felled trees.", "Ferries stayed."]),
    ],
)
def test_the_jaccard_orders(method, expected):
    assert picked(method, FIRST, SECOND, sentences=2) == expected


def test_jaccard_uses_lancaster_stems():
    # Snowball keeps “maximum” and “maximal” apart.
    assert picked("jaccard", "Cats purr. Maximum effort. Maximal speed.") == ["Maximum effort."]


def test_two_stages_compare_only_each_documents_own_summary():
    first = "Ferries stayed. Gales felled trees. Gales felled pylons."
    second = "Ferries stayed away. Pylons blocked roads. Snow blocked roads."
    assert picked("jaccard", first, second) == ["Ferries stayed."]
    assert picked("jaccard-two-stage", first, second) == ["Gales felled pylons."]


@given(
    st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=4), min_size=2, max_size=7),
    st.booleans(),
)
def test_pair_order_equals_sorting_every_pair(sentences, ascending):
    def similarity(i, j):
        dot = lambda x, y: sum(sentences[x].count(term) * sentences[y].count(term) for term in "abcd")  # noqa: E731
        return dot(i, j) / (dot(i, i) + dot(j, j) - dot(i, j))

    half, size = len(sentences) // 2, len(sentences)
    pairs = sorted(
        product(range(half), range(half, size)), key=lambda p: similarity(*p), reverse=not ascending
    )
    order = jaccard.pair_order(
        vectors.count_terms(sentences)[0], [0] * half + [1] * (size - half), ascending=ascending
    )
    assert order == list(dict.fromkeys(index for pair in pairs for index in pair))


def test_association_is_the_surprise_of_occurring_together():
    def surprise(both, trials, chance):
        return -log2(comb(trials, both) * chance**both * (1 - chance) ** (trials - both))

    edges = context.associations(counts("a b", "a b", "a c", "c", "c"))
    together = (surprise(2, 2, 3 / 5) + surprise(2, 3, 2 / 5)) / 2
    # a and c meet once, where chance expects 1.8 times.
    assert edges == approx(np.array([[0, together, 0], [together, 0, 0], [0, 0, 0]]))


def test_sentences_are_ranked_on_the_dot_products_of_term_weights():
    # Links of 1² and 2² round the middle sentence, which so passes on a fifth and four fifths.
    ranks = context.sentence_ranks(counts("a", "a b", "b c"), np.array([1.0, 2.0, 9.0]))
    middle = 36 / 74
    assert ranks == approx([0.05 + 0.85 * middle / 5, middle, 0.05 + 0.85 * middle * 4 / 5], abs=1e-5)


@pytest.mark.parametrize(
    ("together", "expected"), [(["wheat", "farm"], "Wheat rose."), (["zinc", "farm"], "Zinc fell.")]
)
def test_csit_prefers_the_terms_that_go_together_in_the_corpus(together, expected):
    text = "Wheat rose. Zinc fell. Farms swapped wheat for zinc."
    apart = [
        [stem, f"a{number}"] for stem in ("wheat", "zinc") if stem not in together for number in range(20)
    ]
    corpus = Corpus([*apart, *([*together, f"b{number}"] for number in range(20))])
    assert picked("csit", text, sentences=2, corpus=corpus) == [expected, "Farms swapped wheat for zinc."]


def test_comparing_pairs_is_refused_past_the_stated_limits(monkeypatch):
    monkeypatch.setattr(vectors, "MOST_LINKS", 2)
    with pytest.raises(Refusal, match="at most 2 pairs"):
        centrality.lexranks(counts("a", "a", "a"))
    with pytest.raises(Refusal, match="at most 15,000 of them, not 15,001"):
        centrality.lexranks(counts(*["a"] * 15_001))
