"""The calls that other programs make."""

from collections.abc import Iterable

from summarizer.analysis import analyse
from summarizer.brief import Brief
from summarizer.budget import Budget
from summarizer.coverage import Coverage
from summarizer.methods import method_named
from summarizer.summary import Summary
from summarizer.taste import stated_taste


def summarize(
    text: str, *, title: str = "", words: int = 60, likes: Iterable[str] = (), dislikes: Iterable[str] = ()
) -> Summary:
    coverage = Coverage([analyse(text, title)])
    taste = stated_taste(likes, dislikes, coverage.language)
    return summarize_coverage(coverage, Brief(Budget(words), taste=taste))


def summarize_coverage(coverage: Coverage, brief: Brief) -> Summary:
    """One more summary of documents that are already analysed."""
    return method_named(brief.method)(coverage, brief)
