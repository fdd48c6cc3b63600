"""Sathe et al.: the sentences nearest to the frequent terms, with near-duplicates kept once."""

import numpy as np

from summarizer.arrays import Floats
from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.methods.ranking import best_first, query_first, take
from summarizer.methods.vectors import Matrix, cosine_graph, cosines_with, count_terms, tf_idf
from summarizer.summary import Summary

FREQUENT_TERMS = 20
DUPLICATE_FROM_COSINE = 0.7


def cosine(coverage: Coverage, brief: Brief) -> Summary:
    counts, _ = count_terms(coverage.sentences.values())
    order = query_first(best_first(nearness_to_frequent_terms(counts)), coverage, brief)
    return take(without_duplicates(order, counts), coverage, brief)


def nearness_to_frequent_terms(counts: Matrix, how_many: int = FREQUENT_TERMS) -> Floats:
    vectors = tf_idf(counts)
    target = vectors.sum(axis=0)
    target[best_first(counts.sum(axis=0))[how_many:]] = 0
    return cosines_with(vectors, target)


def without_duplicates(order: list[int], counts: Matrix) -> list[int]:
    """Each sentence that is kept stands for the cluster of later ones that are nearly the same."""
    duplicates = cosine_graph(tf_idf(counts), DUPLICATE_FROM_COSINE)
    kept, clustered = [], np.zeros(counts.shape[0], dtype=bool)
    for index in order:
        if not clustered[index]:
            kept.append(index)
            clustered[duplicates.indices[duplicates.indptr[index] : duplicates.indptr[index + 1]]] = True
    return kept
