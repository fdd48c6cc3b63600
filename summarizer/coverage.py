"""The documents behind one summary."""

from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any, TypeVar

import numpy as np

from summarizer.analysis import END, KEYWORDS, START, Analysis, analyse
from summarizer.arrays import Flags, Floats, Integers, distinct_pairs, narrowed, plain, totals
from summarizer.novelty import novel_sentences
from summarizer.summary import Sentence

Kept = TypeVar("Kept")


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
    def grid(self) -> "Grid":
        return Grid(self.documents or [analyse("")], self.earlier)

    def kept(self, work_out: Callable[["Coverage"], Kept]) -> Kept:
        """`work_out(self)`, done once: for what a method needs that is the same for every reader."""
        if work_out not in self._kept:
            self._kept[work_out] = work_out(self)
        kept: Kept = self._kept[work_out]
        return kept


class Grid:
    """A sparse table with a row for each sentence of the documents, and a column for each keyword."""

    def __init__(self, documents: Sequence[Analysis], earlier: Sequence[Analysis]) -> None:
        self.documents = documents
        self.column_of = dict(zip(documents[0].stems, count()))
        self.document_columns = [np.arange(len(self.column_of), dtype=np.uint32)]
        """For each document, the column of each of its stems."""
        for document in documents[1:]:
            columns = [self.column_of.setdefault(stem, len(self.column_of)) for stem in document.stems]
            self.document_columns.append(np.array(columns, np.uint32))
        self.stems = list(self.column_of) if len(documents) > 1 else documents[0].stems
        self.layout = np.concatenate([document.layout for document in documents])
        self.height, self.width = len(self.layout), len(self.stems)
        sizes = [len(document.layout) for document in documents]
        self.document_of: array[int] = plain(np.arange(len(documents), dtype=np.uint32).repeat(sizes))
        self.unread: Flags = np.ones(self.height, bool)
        if earlier:
            self.unread[:] = list(chain.from_iterable(novel_sentences(documents, earlier)))

        rows = np.arange(self.height).repeat(self.layout[:, KEYWORDS])
        self.rows, self.columns = distinct_pairs(rows, self.occurrences(), self.width)
        self.sizes = totals(self.rows, None, self.height)
        """How many distinct keywords each sentence has."""
        self._row_starts: array[int] = plain(self.rows.searchsorted(np.arange(self.height + 1)))
        self._columns: array[int] = plain(self.columns.astype(np.min_scalar_type(self.width)))
        if len(documents) > 1:
            # A story's table is worth keeping small, though numpy then widens it for each use.
            self.rows, self.columns = narrowed(self.rows), np.asarray(self._columns)

    def occurrences(self) -> Integers:
        """The column of each keyword of the documents in turn."""
        pairs = zip(self.documents, self.document_columns, strict=True)
        return np.concatenate([columns[document.terms] for document, columns in pairs], dtype=np.intp)

    def columns_of(self, stems: Sequence[str]) -> Integers:
        """Leaves out any stem that the documents do not have."""
        return np.array([column for column in map(self.column_of.get, stems) if column is not None], np.intp)

    def marks(self, columns: Integers | Sequence[int]) -> Flags:
        marked = np.zeros(self.width, bool)
        marked.put(columns, True)
        return marked

    def row(self, row: int) -> "array[int]":
        """The columns of a sentence's keywords."""
        return self._columns[self._row_starts[row] : self._row_starts[row + 1]]

    def keywords_in(self, rows: Sequence[int]) -> Flags:
        return self.marks(list(chain.from_iterable(map(self.row, rows))))

    def row_sums(self, by_column: Floats | Flags) -> Floats:
        return totals(self.rows, by_column.take(self.columns), self.height)

    def sentence(self, row: int) -> Sentence:
        document = self.document_of[row]
        start, end = self.layout.item(row, START), self.layout.item(row, END)
        return Sentence(document, self.documents[document].text[start:end], start, end)
