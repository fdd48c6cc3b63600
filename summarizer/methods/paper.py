"""The k1–k4 formula alone."""

from summarizer.arrays import totals
from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.formula import Formula
from summarizer.methods.ranking import best_first, take
from summarizer.summary import Summary

USEFUL_KEYWORDS = 50


def paper(coverage: Coverage, brief: Brief) -> Summary:
    formula = coverage.kept(frequency_formula)
    c, d = formula.c_and_d()
    scores = c * d * coverage.grid.row_sums(formula.factors(brief).terms)
    return take(best_first(scores[coverage.grid.unread]), coverage, brief)


def frequency_formula(coverage: Coverage) -> Formula:
    occurrences = coverage.grid.occurrences()
    w = totals(occurrences, None, coverage.grid.width) / max(len(occurrences), 1)
    return Formula(coverage.grid, w, USEFUL_KEYWORDS)
