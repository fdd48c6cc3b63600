"""The calls that other programs make."""

from collections.abc import Iterable, Sequence

from summarizer.analysis import analyse
from summarizer.brief import Brief
from summarizer.budget import Budget, Unit
from summarizer.coverage import Coverage
from summarizer.errors import Refusal
from summarizer.methods import method_named
from summarizer.summary import Summary
from summarizer.taste import stated_taste
from summarizer.weights import Weights


def summarize(
    text: str | Sequence[str],
    *,
    title: str = "",
    words: int | None = None,
    characters: int | None = None,
    sentences: int | None = None,
    percent: int | None = None,
    likes: str | Iterable[str] = (),
    dislikes: str | Iterable[str] = (),
    query: str = "",
    earlier: str | Sequence[str] = (),
    method: str = "nutgraf",
    language: str | None = None,
    weights: Weights | None = None,
) -> Summary:
    """A summary of one text, or of several about one event, in their own sentences.

    Give at most one length; the default is 60 words. `percent` is a share of the sentences.
    `likes`, `dislikes` and `query` steer it, and what the `earlier` texts have told is left out.
    Raises `Refusal`, a ValueError, for input that cannot be used.
    """
    lengths: dict[Unit, int | None] = {
        "words": words,
        "characters": characters,
        "sentences": sentences,
        "percent": percent,
    }
    budgets = [Budget(amount, unit) for unit, amount in lengths.items() if amount is not None]
    if len(budgets) > 1:
        raise Refusal(f"Give one length, not {' and '.join(budget.unit for budget in budgets)}.")
    coverage = Coverage(
        [analyse(one, title, language) for one in _listed(text, "text")],
        [analyse(one, "", language) for one in _listed(earlier, "earlier")],
    )
    taste = stated_taste(_listed(likes, "likes"), _listed(dislikes, "dislikes"), coverage.language)
    brief = Brief(budgets[0] if budgets else Budget(), weights or Weights(), method, taste=taste, query=query)
    return summarize_coverage(coverage, brief)


def summarize_coverage(coverage: Coverage, brief: Brief) -> Summary:
    """One more summary of documents that are already analysed."""
    return method_named(brief.method)(coverage, brief)


def _listed(given: object, name: str) -> list[str]:
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    if not all(isinstance(item, str) for item in items):
        raise Refusal(f"“{name}” must be a string or a list of strings.")
    return list(map(str, items))
