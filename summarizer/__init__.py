"""Text in, the author's own sentences out. Needs no Django and no network."""

from summarizer.brief import Brief
from summarizer.budget import Budget
from summarizer.errors import Refusal
from summarizer.library import summarize, summarize_coverage
from summarizer.summary import Sentence, Summary
from summarizer.weights import Weights

__all__ = ["Brief", "Budget", "Refusal", "Sentence", "Summary", "Weights", "summarize", "summarize_coverage"]
