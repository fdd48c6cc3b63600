"""Sentences as the rows of a sparse matrix, and the graphs that they form."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse

from summarizer.arrays import Floats, Integers
from summarizer.errors import Refusal

type Matrix = sparse.csr_array

DAMPING = 0.85
MOST_COMPARED_SENTENCES = 15_000
MOST_LINKS = 10_000_000
CELLS_IN_A_BLOCK = 500_000


def count_terms(sentences: Iterable[Sequence[str]]) -> tuple[Matrix, list[str]]:
    """How often each sentence has each term, and the term of each column."""
    column: dict[str, int] = {}
    columns, ends = [], [0]
    for terms in sentences:
        columns += [column.setdefault(term, len(column)) for term in terms]
        ends.append(len(columns))
    counts = sparse.csr_array((np.ones(len(columns)), columns, ends), shape=(len(ends) - 1, len(column)))
    counts.sum_duplicates()
    return counts, list(column)


def tf_idf(counts: Matrix) -> Matrix:
    """Each sentence counts as a document. The 1 keeps a term that all of them share from vanishing."""
    sentences_with = np.bincount(counts.indices, minlength=counts.shape[1])
    return scale_columns(counts, 1 + np.log(counts.shape[0] / sentences_with))


def scale_columns(matrix: Matrix, factors: Floats) -> Matrix:
    return sparse.csr_array(
        (matrix.data * factors[matrix.indices], matrix.indices, matrix.indptr), shape=matrix.shape
    )


def squared_lengths(matrix: Matrix) -> Floats:
    return np.asarray(matrix.power(2).sum(axis=1))


def unit_rows(matrix: Matrix) -> Matrix:
    lengths = np.repeat(np.sqrt(squared_lengths(matrix)), np.diff(matrix.indptr))
    return sparse.csr_array((matrix.data / lengths, matrix.indices, matrix.indptr), shape=matrix.shape)


def cosines_with(vectors: Matrix, target: Floats) -> Floats:
    return np.asarray(unit_rows(vectors) @ target / (np.linalg.norm(target) or 1))


def check_comparable(count: int) -> None:
    if count > MOST_COMPARED_SENTENCES:
        raise Refusal(
            f"This method compares every pair of sentences, so it takes at most "
            f"{MOST_COMPARED_SENTENCES:,} of them, not {count:,}. Try the method “centroid”."
        )


def dot_products(matrix: Matrix) -> Iterator[tuple[Integers, Floats]]:
    """Some rows' numbers and their products with every row, a block at a time to bound the memory."""
    count = matrix.shape[0]
    check_comparable(count)
    transposed, step = matrix.T.tocsr(), CELLS_IN_A_BLOCK // max(count, 1)
    for start in range(0, count, step):
        block = (matrix[start : start + step] @ transposed).toarray()
        yield np.arange(start, start + len(block)), block


def cosine_graph(vectors: Matrix, threshold: float) -> Matrix:
    """Links each sentence to the others whose cosine with it reaches the threshold."""
    blocks, links = [], 0
    for rows, cosines in dot_products(unit_rows(vectors)):
        cosines[np.arange(len(rows)), rows] = 0
        blocks.append(sparse.csr_array(cosines >= threshold))
        if (links := links + blocks[-1].nnz) > 2 * MOST_LINKS:
            raise Refusal(
                f"This method takes at most {MOST_LINKS:,} pairs of similar sentences, "
                "and the text has more. Try the method “centroid”."
            )
    return sparse.vstack(blocks, format="csr") if blocks else sparse.csr_array((0, 0))


def pagerank(times: Callable[[Floats], Floats], size: int) -> Floats:
    """Ranks an undirected graph, given as the product of its edge weights with a vector."""
    degrees = times(np.ones(size))
    shares = np.divide(1, degrees, out=np.zeros(size), where=degrees > 0)
    ranks: Floats = np.ones(size)
    for _ in range(100):
        previous, ranks = ranks, 1 - DAMPING + DAMPING * times(ranks * shares)
        if np.abs(ranks - previous).sum() <= 1e-6 * size:
            break
    return np.asarray(ranks / ranks.sum())
