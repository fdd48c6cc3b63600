"""The sentences most like the rest, after Castillo's lecture: Radev's centroid and Erkan's LexRank."""

from summarizer.arrays import Floats
from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.methods.ranking import best_first, take
from summarizer.methods.vectors import Matrix, cosine_graph, cosines_with, count_terms, pagerank, tf_idf
from summarizer.summary import Summary

LINKED_FROM_COSINE = 0.1


def centroid(coverage: Coverage, brief: Brief) -> Summary:
    counts, _ = count_terms(coverage.sentences.values())
    return take(best_first(nearness_to_centroid(counts)), coverage, brief)


def lexrank(coverage: Coverage, brief: Brief) -> Summary:
    counts, _ = count_terms(coverage.sentences.values())
    return take(best_first(lexranks(counts)), coverage, brief)


def nearness_to_centroid(counts: Matrix) -> Floats:
    vectors = tf_idf(counts)
    return cosines_with(vectors, vectors.sum(axis=0))


def lexranks(counts: Matrix) -> Floats:
    graph = cosine_graph(tf_idf(counts), LINKED_FROM_COSINE).astype(float)
    return pagerank(graph.dot, counts.shape[0])
