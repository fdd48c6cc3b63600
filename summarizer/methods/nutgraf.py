"""The default: k1–k4, and what news needs besides."""

from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.methods.nutgraf_choice import Choice
from summarizer.methods.nutgraf_scores import Candidates
from summarizer.selection import take
from summarizer.summary import Summary


def nutgraf(coverage: Coverage, brief: Brief) -> Summary:
    candidates = coverage.kept(Candidates)
    rows = Choice(candidates, candidates.formula.factors(brief), brief).rows()
    return take(map(coverage.grid.sentence, rows), brief.budget, candidates.sentence_count)
