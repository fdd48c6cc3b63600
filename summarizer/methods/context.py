"""Context-sensitive indexing: a term weighs as much as it goes with the text's other terms."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse
from scipy.special import gammaln, xlog1py

from summarizer.arrays import Floats
from summarizer.brief import Brief
from summarizer.corpus import Corpus
from summarizer.coverage import Coverage
from summarizer.methods.ranking import best_first, take
from summarizer.methods.vectors import Matrix, count_terms, pagerank, scale_columns, squared_lengths
from summarizer.summary import Summary

MOST_TERMS = 1500
SMALLEST_CORPUS = 20
WORDNET_LINK_WEIGHT = 10
"""As a multiple of the mean association in the text. Much less, and it changes almost no summary."""

Relate = Callable[[Sequence[str]], set[tuple[int, int]]]


def csit(coverage: Coverage, brief: Brief) -> Summary:
    return take(best_first(context_scores(coverage, brief.corpus)), coverage, brief)


def csis(coverage: Coverage, brief: Brief) -> Summary:
    if coverage.language != "en":
        return csit(coverage, brief)
    from summarizer.methods.wordnet import related_pairs

    return take(best_first(context_scores(coverage, brief.corpus, related_pairs)), coverage, brief)


def context_scores(coverage: Coverage, corpus: Corpus | None, relate: Relate | None = None) -> Floats:
    counts, stems = count_terms(coverage.sentences.values())
    frequent = best_first(counts.sum(axis=0))[:MOST_TERMS]
    present, stems = counts[:, frequent].sign(), [stems[column] for column in frequent]
    if corpus is None or len(corpus) < SMALLEST_CORPUS:
        edges = associations(present)
    else:
        edges = associations(occurrences(stems, corpus, coverage))
    if relate:
        word_for = {stem: word for one in coverage.documents for stem, word in one.word_for.items()}
        link = WORDNET_LINK_WEIGHT * (edges[edges > 0].mean() if edges.any() else 1)
        for pair in relate([word_for.get(stem, stem) for stem in stems]):
            edges[pair] += link
    return sentence_ranks(present, pagerank(edges.dot, len(stems)))


def occurrences(stems: Sequence[str], corpus: Corpus, coverage: Coverage) -> Matrix:
    """Documents by terms. The text joins a corpus that lacks it, or its new names would weigh nothing."""
    own = Corpus(one.stems for one in coverage.documents if frozenset(one.stems) not in corpus.documents)

    def matrix(part: Corpus) -> Matrix:
        postings = [part.postings.get(stem, []) for stem in stems]
        rows = [number for numbers in postings for number in numbers]
        ends = np.cumsum([0, *map(len, postings)])
        return sparse.csr_array((np.ones(len(rows)), rows, ends), shape=(len(stems), len(part))).T

    return sparse.vstack([matrix(corpus), matrix(own)], format="csr")


def associations(present: Matrix) -> Floats:
    """−log2 Binomial(Nij; Nj, Ni/N) where Nij is above its expectation, averaged over the two directions."""
    total, together = present.shape[0], (present.T @ present).toarray().astype(int)
    alone = together.diagonal()
    i, j = np.nonzero(together * total > np.outer(alone, alone))
    both, trials, chance = together[i, j], alone[j], alone[i] / total
    log_factorial = gammaln(np.arange(total + 1) + 1)
    ways = log_factorial[trials] - log_factorial[both] - log_factorial[trials - both]
    surprise: Floats = np.zeros(together.shape)
    surprise[i, j] = -(ways + both * np.log(chance) + xlog1py(trials - both, -chance)) / np.log(2)
    np.fill_diagonal(surprise, 0)
    return (surprise + surprise.T) / 2


def sentence_ranks(present: Matrix, term_weights: Floats) -> Floats:
    """PageRank on the dot products of the sentences' term weights, without forming that graph."""
    # A term of a single sentence only adds to that sentence's link to itself, which is left out.
    vectors = scale_columns(present, term_weights * (present.sum(axis=0) > 1))
    transposed, self_links = vectors.T, squared_lengths(vectors)
    return pagerank(lambda ranks: vectors @ (transposed @ ranks) - self_links * ranks, present.shape[0])
