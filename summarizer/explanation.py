"""Why each sentence is in a summary, or is not."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from summarizer.analysis import FLAW
from summarizer.arrays import Floats
from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.flaws import Flaw
from summarizer.formula import Formula
from summarizer.library import summarize_coverage
from summarizer.methods.nutgraf_scores import Candidates
from summarizer.methods.paper import frequency_formula
from summarizer.summary import Sentence

MOST_COMPARED = 200
FLAWS = {
    Flaw.ORPHAN: "It refers back to something that a summary could not show.",
    Flaw.QUESTION: "It is a question, and a summary would leave it unanswered.",
    Flaw.HALF_QUOTATION: "It is only part of a quotation.",
    Flaw.FRAGMENT: "It is a heading or a fragment, not a full sentence.",
    Flaw.HEADLINE: "It repeats the headline.",
    Flaw.TABLE: "It is a row of a table.",
    Flaw.CAPTION: "It is a picture’s caption.",
    Flaw.CREDIT: "It is a byline or a credit.",
    Flaw.PROMOTION: "It is a promotion, not part of the report.",
}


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
    """Every sentence, in reading order. Any other method than the default is shown by the paper's formula."""
    grid, summary = coverage.grid, summarize_coverage(coverage, brief)
    sentences = [grid.sentence(row) for row in range(grid.height)]
    starts = {(sentence.document, sentence.start) for sentence in summary.sentences}
    chosen = [row for row, sentence in enumerate(sentences) if (sentence.document, sentence.start) in starts]
    adjustments: dict[str, Floats] = {}
    if brief.method == "nutgraf":
        candidates = coverage.kept(Candidates)
        formula, adjustments = candidates.formula, candidates.adjustments()
        scales = candidates.scales(brief.weights)
        reasons = _reasons(candidates, brief, chosen)
    else:
        formula = coverage.kept(frequency_formula)
        scales = np.multiply(*formula.c_and_d())
        reasons = ["Other sentences ranked higher, or fitted better."] * grid.height
        for row in chosen:
            reasons[row] = "It is among the highest-ranking sentences that fit."

    terms = formula.factors(brief).terms
    keywords, picked = _keywords(coverage, formula, terms, brief), set(chosen)
    c, d = formula.c_and_d()
    scores = sum(adjustments.values(), scales * grid.row_sums(terms))
    return [
        Explanation(
            sentence,
            tuple(sorted(map(keywords.__getitem__, grid.row(row)), key=lambda each: -each.contribution)),
            c.item(row),
            d.item(row),
            scales.item(row),
            {name: values.item(row) for name, values in adjustments.items() if values[row]},
            scores.item(row),
            row in picked,
            reasons[row] if grid.unread[row] else "It tells nothing that has not been read already.",
        )
        for row, sentence in enumerate(sentences)
    ]


def _keywords(coverage: Coverage, formula: Formula, terms: Floats, brief: Brief) -> list[Keyword]:
    word_for = {
        stem: word
        for document in reversed(coverage.documents)
        for stem, word in zip(document.stems, document.words, strict=True)
    }
    k3, (k4, evidence) = formula.k3(brief.weights, brief.category), _for_every_keyword(formula, brief)
    return [
        Keyword(
            word_for[stem],
            stem,
            bool(formula.useful[column]),
            formula.w.item(column),
            brief.weights.k1,
            brief.weights.k2 if formula.in_title[column] else 0.0,
            k3.item(column),
            k4.item(column),
            evidence.item(column),
            terms.item(column),
        )
        for column, stem in enumerate(coverage.grid.stems)
    ]


def _for_every_keyword(formula: Formula, brief: Brief) -> tuple[Floats, Floats]:
    """k4 and its evidence."""
    k4, evidence = np.ones(formula.grid.width), np.zeros(formula.grid.width)
    for column, own_k4, own_evidence in formula.leanings(brief):
        k4[column], evidence[column] = own_k4, own_evidence
    return k4, evidence


def _reasons(candidates: Candidates, brief: Brief, chosen: list[int]) -> list[str]:
    grid, picked, fit = candidates.grid, set(chosen), candidates.fit(brief.budget)
    repeats = candidates.overlaps.repeats_of(chosen[:MOST_COMPARED], candidates.allowed)
    leaned_on = {candidates.needs[row] for row in chosen if candidates.needs[row] != row}
    leaning = grid.row_sums(np.multiply(*_for_every_keyword(candidates.formula, brief)))

    def why_chosen(row: int) -> str:
        if fit.costs[row] > fit.room:
            return "No sentence fits the length, so this one is cut short."
        if candidates.key[row]:
            return "It says what happened."
        if leaning[row] > 0:
            return "It has keywords of interest."
        if row in leaned_on:
            return "Another chosen sentence refers back to it."
        return "It adds the most to the other chosen sentences."

    def why_not(row: int) -> str:
        if not candidates.allowed[row]:
            return FLAWS.get(Flaw(grid.layout.item(row, FLAW)), FLAWS[Flaw.ORPHAN])
        if fit.costs[row] > fit.room:
            return "It is longer than the whole summary may be."
        if repeats[row]:
            return "It repeats what the summary says."
        if leaning[row] < 0:
            return "It has disliked keywords."
        if candidates.needs[row] != row and candidates.needs[row] not in picked:
            return "It needs an earlier sentence, which was not chosen."
        return "Other sentences say more in the room that there is."

    return [why_chosen(row) if row in picked else why_not(row) for row in range(grid.height)]
