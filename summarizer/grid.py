"""Which sentences of some documents have which keywords."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain, count

import numpy as np

from summarizer.analysis import END, KEYWORDS, START, Analysis
from summarizer.arrays import (
    Flags,
    Floats,
    Integers,
    distinct_pairs,
    joined,
    marks,
    narrowed,
    numbered,
    plain,
    totals,
)
from summarizer.novelty import novel_sentences
from summarizer.sieve import Sieve, slots_of
from summarizer.summary import Sentence


class Grid:
    """A sparse table with a row for each sentence of the documents, and a column for each keyword."""

    def __init__(self, documents: Sequence[Analysis], earlier: Sequence[Analysis]) -> None:
        self.documents = documents
        first, *later = documents
        self.stems = first.stems
        self._later_columns: list[Integers] = []
        if later:
            column_of = dict(zip(first.stems, count()))
            for document in later:
                self._later_columns.append(narrowed(numbered(document.stems, column_of), len(column_of)))
            self.stems = list(column_of)
        self.slots = slots_of(self.stems)
        self.layout: Integers = joined([document.layout for document in documents])
        self.height, self.width = len(self.layout), len(self.stems)
        self.document_of = array("I")
        for number, document in enumerate(documents):
            self.document_of += array("I", [number]) * len(document.layout)
        self.unread: Flags = np.ones(self.height, bool)
        if earlier:
            self.unread[:] = list(chain.from_iterable(novel_sentences(documents, earlier)))

        rows = np.arange(self.height).repeat(self.layout[:, KEYWORDS])
        self.rows, self.columns = distinct_pairs(rows, self.occurrences(), self.width)
        """The cells that are filled, row by row."""
        self._row_starts: array[int] = plain(self.rows.searchsorted(np.arange(self.height + 1)))
        self._columns: array[int] = plain(narrowed(self.columns, self.width))
        if later:
            # A story's table is worth keeping small, though numpy then widens it for each use.
            self.rows, self.columns = narrowed(self.rows, self.height), np.asarray(self._columns)

    def stem_columns(self) -> Integers:
        """The column of each stem of the documents in turn."""
        return np.concatenate([np.arange(len(self.documents[0].stems)), *self._later_columns])

    def occurrences(self) -> Integers:
        """The column of each keyword of the documents in turn."""
        first, *later = self.documents
        pairs = zip(later, self._later_columns, strict=True)
        return joined([first.terms, *[columns.take(each.terms) for each, columns in pairs]]).astype(np.intp)

    def columns_of(self, stems: Iterable[str]) -> list[int]:
        """Leaves out any stem that the documents do not have."""
        wanted = set(stems)
        return [column for column in Sieve(wanted).catch(self.slots) if self.stems[column] in wanted]

    def sizes(self) -> Integers:
        """How many distinct keywords each sentence has."""
        return np.bincount(self.rows, minlength=self.height)

    def row(self, row: int) -> array[int]:
        """The columns of a sentence's keywords."""
        return self._columns[self._row_starts[row] : self._row_starts[row + 1]]

    def keywords_in(self, rows: Sequence[int]) -> Flags:
        return marks(list(chain.from_iterable(map(self.row, rows))), self.width)

    def row_sums(self, by_column: Floats | Flags) -> Floats:
        return totals(self.rows, by_column.take(self.columns), self.height)

    def sentence(self, row: int) -> Sentence:
        document = self.document_of[row]
        start, end = self.layout.item(row, START), self.layout.item(row, END)
        return Sentence(document, self.documents[document].text[start:end], start, end)
