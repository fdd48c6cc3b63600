"""The documents behind one summary."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from summarizer.analysis import Analysis, analyse
from summarizer.grid import Grid
from summarizer.summary import Sentence


class Coverage:
    """Keeps what every reader's summary of these documents shares, so hold on to it between readers."""

    def __init__(self, documents: Sequence[Analysis], earlier: Sequence[Analysis] = ()) -> None:
        self.documents = documents
        self.earlier = earlier
        self._kept: dict[Callable[[Coverage], Any], Any] = {}

    @property
    def language(self) -> str:
        return self.documents[0].language if self.documents else "en"

    @cached_property
    def counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for document in self.documents:
            counts.update(document.counts)
        return counts

    @cached_property
    def sentences(self) -> dict[Sentence, list[str]]:
        """Each sentence that has not been read yet, in reading order, with its stems."""
        stems = (
            [document.stems[term] for term in terms]
            for document in self.documents
            for terms in document.sentence_terms
        )
        return {self.grid.sentence(row): found for row, found in enumerate(stems) if self.grid.unread[row]}

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.documents or [analyse("")], self.earlier)

    def kept[Kept](self, work_out: Callable[[Coverage], Kept]) -> Kept:
        """`work_out(self)`, done once: for what a method needs that is the same for every reader."""
        if work_out not in self._kept:
            self._kept[work_out] = work_out(self)
        kept: Kept = self._kept[work_out]
        return kept
