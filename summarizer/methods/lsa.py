"""Latent semantic analysis: the sentences that weigh most in the text's leading topics."""

import numpy as np
from sklearn.utils.extmath import randomized_svd

from summarizer.arrays import Floats
from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.methods.ranking import best_first, take
from summarizer.methods.vectors import Matrix, count_terms, tf_idf, unit_rows
from summarizer.summary import Summary

TOPICS = 3


def lsa(coverage: Coverage, brief: Brief) -> Summary:
    counts, _ = count_terms(coverage.sentences.values())
    # At unit length, or the longest sentences would each become a topic of their own.
    return take(best_first(topic_weights(unit_rows(tf_idf(counts)))), coverage, brief)


def topic_weights(vectors: Matrix, topics: int = TOPICS) -> Floats:
    """Each row's length in the leading singular vectors, each scaled by its singular value."""
    if not vectors.nnz:
        return np.zeros(vectors.shape[0])
    rows, strengths, _ = randomized_svd(vectors, topics, random_state=0)
    return np.asarray(np.linalg.norm(rows * strengths, axis=1))
