"""The baseline to beat."""

from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.selection import fill
from summarizer.summary import Summary


def lead(coverage: Coverage, brief: Brief) -> Summary:
    sentences = list(coverage.sentences)
    return fill(sentences, [-sentence.start for sentence in sentences], brief.budget)
