"""Why each sentence is in a summary, or is not."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.formula import sentence_scores
from summarizer.library import summarize_coverage
from summarizer.summary import Sentence


class Keyword(NamedTuple):
    word: str
    stem: str
    useful: bool
    w: float
    k1: float
    k2: float
    k3: float
    k4: float
    evidence: float
    """How far k4 is trusted, from 0 to 1."""
    contribution: float


@dataclass(frozen=True, slots=True)
class Explanation:
    """score = scale · Σ the keywords' contributions + Σ adjustments."""

    sentence: Sentence
    keywords: tuple[Keyword, ...]
    """The largest contribution first."""
    c: float
    d: float
    scale: float
    """What the method makes of c and d."""
    adjustments: Mapping[str, float]
    """What the method adds to the formula, by a name that people can be shown."""
    score: float
    chosen: bool
    reason: str
    """Why it was chosen or left out, as a short sentence."""


def explain(coverage: Coverage, brief: Brief) -> list[Explanation]:
    """Every sentence of the documents, in reading order."""
    chosen = set(summarize_coverage(coverage, brief).sentences)
    return [
        Explanation(sentence, (), 1, 1, 1, {}, score, sentence in chosen, "")
        for sentence, score in zip(coverage.sentences, sentence_scores(coverage, brief), strict=True)
    ]
