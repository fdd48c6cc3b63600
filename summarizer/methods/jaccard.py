"""Yasin et al.: the first document's sentences are paired with the others' by Jaccard's coefficient."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np
from nltk.stem.lancaster import LancasterStemmer

from summarizer.arrays import Floats
from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.methods.ranking import query_first, take
from summarizer.methods.vectors import Matrix, check_comparable, count_terms, dot_products, squared_lengths
from summarizer.summary import Summary
from summarizer.terms import content_words

LONGEST_STEMMED_WORD = 40

lancaster_stem = lru_cache(maxsize=50_000)(LancasterStemmer().stem)


def jaccard(coverage: Coverage, brief: Brief) -> Summary:
    return take(pair_order(term_counts(coverage), documents_of(coverage)), coverage, brief)


def jaccard_ascending(coverage: Coverage, brief: Brief) -> Summary:
    return take(pair_order(term_counts(coverage), documents_of(coverage), ascending=True), coverage, brief)


def jaccard_weighted(coverage: Coverage, brief: Brief) -> Summary:
    counts = term_counts(coverage)
    words = [len(sentence.text.split()) for sentence in coverage.sentences]
    order = pair_order(counts, documents_of(coverage), weights=counts.sum(axis=1) / words)
    return take(order, coverage, brief)


def jaccard_two_stage(coverage: Coverage, brief: Brief) -> Summary:
    counts, documents = term_counts(coverage), documents_of(coverage)
    costs = [brief.budget.cost(sentence.text) for sentence in coverage.sentences]

    def ranked(rows: list[int]) -> list[int]:
        return [rows[index] for index in pair_order(counts[rows], [documents[row] for row in rows])]

    own_orders = [ranked(list(rows)) for _, rows in groupby(range(len(costs)), documents.__getitem__)]
    summaries, spent, room = [], dict.fromkeys(documents, 0), brief.budget.room(len(costs))
    # Each document's summary is twice as long as the final one, so that the second stage has a choice.
    for row in query_first([row for order in own_orders for row in order], coverage, brief):
        if spent[documents[row]] < 2 * room:
            summaries.append(row)
            spent[documents[row]] += costs[row] if costs[row] <= room else 0
    return take(ranked(sorted(summaries)), coverage, brief)


def documents_of(coverage: Coverage) -> list[int]:
    return [sentence.document for sentence in coverage.sentences]


def term_counts(coverage: Coverage) -> Matrix:
    """The Lancaster rules are for English; other languages keep their usual stems."""
    check_comparable(len(coverage.sentences))
    return count_terms(
        lancaster_stems(content_words(sentence.text, "en"))
        if coverage.documents[sentence.document].language == "en"
        else stems
        for sentence, stems in coverage.sentences.items()
    )[0]


def lancaster_stems(words: Iterable[str]) -> list[str]:
    return [lancaster_stem(word[:LONGEST_STEMMED_WORD]) for word in words]


def coefficients(products: Floats, row_squares: Floats, column_squares: Floats) -> Floats:
    """x·y / (x·x + y·y − x·y). The counts are whole, so a divisor below 1 is that of two empty rows."""
    return products / np.maximum(row_squares[:, None] + column_squares - products, 1)


def pair_order(
    counts: Matrix, documents: Sequence[int], *, ascending: bool = False, weights: Floats | None = None
) -> list[int]:
    """The sentences in the order in which the sorted pairs bring them up.

    With `weights`, a pair brings up only its heavier sentence. Only a sentence's first pair matters,
    so the pairs are never all held.
    """
    if len(documents) < 2:
        return list(range(len(documents)))
    numbers, squares = np.arange(len(documents)), squared_lengths(counts)
    in_first = np.equal(documents, documents[0])
    side = numbers if in_first.all() else in_first
    standing = None if weights is None else np.argsort(np.argsort(-weights, kind="stable"))
    first_pairs = []
    for rows, products in dot_products(counts):
        paired = side[rows, None] != side
        if standing is not None:
            paired &= standing[rows, None] < standing
        keys = np.where(paired, coefficients(products, squares[rows], squares) * (1 if ascending else -1), 2)
        first_pairs += [
            (keys[at, partner], min(row, partner), max(row, partner), row)
            for at, (row, partner) in enumerate(zip(rows.tolist(), keys.argmin(axis=1).tolist(), strict=True))
            if paired[at, partner]
        ]
    return [row for *_, row in sorted(first_pairs)]
