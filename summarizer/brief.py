from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from summarizer.budget import Budget
from summarizer.taste import Taste
from summarizer.weights import Weights

if TYPE_CHECKING:
    from summarizer.corpus import Corpus
    from summarizer.sieve import Sieve


@dataclass(frozen=True)
class Brief:
    """Everything about a summary that depends on who asks for it."""

    budget: Budget = field(default_factory=Budget)
    weights: Weights = field(default_factory=Weights)
    method: str = "nutgraf"
    category: Mapping[str, float] = field(default_factory=dict)
    """cw by stem: at least 1 for the text's own category, at most −1 for another's."""
    taste: Taste = field(default_factory=dict)
    query: str = ""
    corpus: Corpus | None = None
    """Where `csit` and `csis` count which terms go together; without one, in the text's own sentences."""

    def in_category(self, category: Mapping[str, float]) -> Brief:
        """The same reader's brief for another text. It keeps what was worked out from their taste."""
        brief = replace(self, category=category)
        vars(brief)["taste_sieve"] = self.taste_sieve
        return brief

    @cached_property
    def taste_sieve(self) -> Sieve:
        # It needs numpy, which a program that only reads its options should not wait for.
        from summarizer.sieve import Sieve

        return Sieve(self.taste)
