"""The default: k1–k4, and what news needs besides."""

from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.methods.nutgraf_choice import Choice
from summarizer.methods.nutgraf_scores import Candidates
from summarizer.selection import cut
from summarizer.summary import Summary


def nutgraf(coverage: Coverage, brief: Brief) -> Summary:
    candidates = coverage.kept(Candidates)
    choice = Choice(candidates, brief)
    if (rows := choice.rows()) or not candidates.allowed.any():
        return Summary(tuple(map(coverage.grid.sentence, rows)))
    return cut(coverage.grid.sentence(choice.best_opening()), brief.budget)
