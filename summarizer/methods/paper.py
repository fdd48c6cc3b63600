"""The k1–k4 formula alone."""

from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.formula import sentence_scores
from summarizer.selection import fill
from summarizer.summary import Summary


def paper(coverage: Coverage, brief: Brief) -> Summary:
    return fill(list(coverage.sentences), sentence_scores(coverage, brief), brief.budget)
