"""Text in, the author's own sentences out. Needs no Django and no network."""

from typing import TYPE_CHECKING

from summarizer.brief import Brief
from summarizer.budget import Budget
from summarizer.errors import Refusal
from summarizer.summary import Sentence, Summary
from summarizer.weights import Weights

if TYPE_CHECKING:
    from summarizer.library import summarize, summarize_coverage

__all__ = ["Brief", "Budget", "Refusal", "Sentence", "Summary", "Weights", "summarize", "summarize_coverage"]


def __getattr__(name: str) -> object:
    """The two calls need numpy, which a program that only wants `Refusal` should not wait for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from summarizer import library

    return getattr(library, name)
