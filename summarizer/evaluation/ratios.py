"""Sathe's two ratios, which need no reference."""

from summarizer.coverage import Coverage
from summarizer.summary import Summary
from summarizer.terms import stems_of


def compression(summary: Summary, coverage: Coverage) -> float:
    """The summary's length over the documents', in characters, which every script has."""
    kept = sum(sentence.end - sentence.start for sentence in summary.sentences)
    return kept / (sum(len(document.text) for document in coverage.documents) or 1)


def retention(summary: Summary, coverage: Coverage) -> float:
    """The share of the documents' keyword weight that belongs to keywords in the summary."""
    kept = {
        stem
        for sentence in summary.sentences
        for stem in stems_of(sentence.text, coverage.documents[sentence.document].language)
    }
    return sum(coverage.counts.get(stem, 0) for stem in kept) / (sum(coverage.counts.values()) or 1)
