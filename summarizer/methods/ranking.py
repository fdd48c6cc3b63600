"""From a method's ranking of a coverage's sentences, by index, to the summary."""

import numpy as np
from numpy.typing import ArrayLike

from summarizer import selection
from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.summary import Summary
from summarizer.terms import stems_of


def best_first(scores: ArrayLike) -> list[int]:
    """Of equal scores the earlier wins. Rounded, so that the order of additions does not decide."""
    order: list[int] = np.argsort(-np.round(np.asarray(scores), 12), kind="stable").tolist()
    return order


def query_first(order: list[int], coverage: Coverage, brief: Brief) -> list[int]:
    """Sentences with more of the query's words come first, and the method's order decides among equals."""
    if not brief.query:
        return order
    wanted = [set(stems_of(brief.query, document.language)) for document in coverage.documents]
    matches = [len(wanted[one.document].intersection(stems)) for one, stems in coverage.sentences.items()]
    return sorted(order, key=lambda index: -matches[index])


def take(order: list[int], coverage: Coverage, brief: Brief) -> Summary:
    sentences = list(coverage.sentences)
    ranked = (sentences[index] for index in query_first(order, coverage, brief))
    return selection.take(ranked, brief.budget, len(sentences))
