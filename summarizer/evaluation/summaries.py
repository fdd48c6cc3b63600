"""Every measure of one summary against its references."""

from collections.abc import Sequence

from summarizer.analysis import analyse
from summarizer.coverage import Coverage
from summarizer.evaluation.overlap import Overlap
from summarizer.evaluation.ratios import compression, retention
from summarizer.evaluation.rouge import rouge_l, rouge_n, tokens
from summarizer.summary import Summary

Place = tuple[int, int]
"""A sentence's document and start."""


class References:
    """What people wrote about these documents, prepared once for every method."""

    def __init__(self, texts: Sequence[str], coverage: Coverage) -> None:
        self.coverage = coverage
        self.tokens = [tokens(text, coverage.language) for text in texts]
        self.extracts = [matching_sentences(text, coverage) for text in texts]

    def measure(self, summary: Summary) -> dict[str, float]:
        words = tokens(summary.text, self.coverage.language)
        picked = {(sentence.document, sentence.start) for sentence in summary.sentences}
        sentences = Overlap.of(
            sum(len(picked & extract) for extract in self.extracts),
            len(picked) * len(self.extracts),
            sum(map(len, self.extracts)),
        )
        return {
            "rouge1": rouge_n(words, self.tokens, 1).f1,
            "rouge2": rouge_n(words, self.tokens, 2).f1,
            "rougeL": rouge_l(words, self.tokens).f1,
            "sentence_precision": sentences.precision,
            "sentence_recall": sentences.recall,
            "compression": compression(summary, self.coverage),
            "retention": retention(summary, self.coverage),
        }


def matching_sentences(reference: str, coverage: Coverage) -> set[Place]:
    """For each sentence of the reference, the documents' sentence with the most alike keywords."""
    written = analyse(reference, language=coverage.language)
    candidates = {(one.document, one.start): set(stems) for one, stems in coverage.sentences.items()}
    matched = set()
    for terms in written.sentence_terms:
        wanted = {written.stems[term] for term in terms}
        likeness = {
            place: shared / (len(stems) + len(wanted))
            for place, stems in candidates.items()
            if (shared := len(stems & wanted))
        }
        if likeness:
            matched.add(max(likeness, key=likeness.__getitem__))
    return matched
