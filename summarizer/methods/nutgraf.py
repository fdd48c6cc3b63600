"""The default: k1–k4, and what news needs besides."""

from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.formula import sentence_scores
from summarizer.selection import fill
from summarizer.summary import Summary

HALF_WEIGHT_AT_CHARACTER = 300


def nutgraf(coverage: Coverage, brief: Brief) -> Summary:
    sentences = list(coverage.sentences)
    scores = [
        score / (1 + sentence.start / HALF_WEIGHT_AT_CHARACTER)
        for sentence, score in zip(sentences, sentence_scores(coverage, brief), strict=True)
    ]
    return fill(sentences, scores, brief.budget)
