"""The keywords of many items, as a sparse matrix with a column for each stem."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, compress, count, filterfalse, repeat

import numpy as np
import scipy  # it loads each part on first use, and a worker that only fetches needs none
from numpy.typing import NDArray

Values = NDArray[np.float32]
Mask = NDArray[np.bool_]
type Rows = scipy.sparse.csr_array  # named here because a dataclass would look it up, and so load it


@dataclass(frozen=True, eq=False)
class KeywordMatrix:
    columns: dict[str, int]
    by_row: Rows

    @classmethod
    def of(cls, rows: Sequence[Mapping[str, float]], known: Mapping[str, int] | None = None) -> KeywordMatrix:
        columns = dict(known or {})
        unknown = filterfalse(columns.__contains__, dict.fromkeys(chain.from_iterable(rows)))
        columns.update(zip(list(unknown), count(len(columns))))
        return cls(columns, laid_out(rows, columns, len(columns)))

    def changed(self, kept: Mask, added: Sequence[Mapping[str, float]]) -> KeywordMatrix:
        """The kept rows, and then the added ones. Only the added ones are read word by word."""
        new, old = self.of(added, self.columns), self.by_row[np.flatnonzero(kept)]
        old.resize(old.shape[0], len(new.columns))
        matrix = scipy.sparse.vstack([old, new.by_row], format="csr")
        used = np.zeros(len(new.columns), dtype=bool)
        used[matrix.indices] = True
        if 2 * used.sum() >= len(used):
            return KeywordMatrix(new.columns, matrix)
        columns = {stem: column for column, stem in enumerate(compress(new.columns, used))}
        return KeywordMatrix(columns, matrix[:, np.flatnonzero(used)])

    def dot(self, weights: Mapping[str, float]) -> Values:
        if not weights:
            return np.zeros(self.by_row.shape[0], np.float32)
        vector = np.zeros(len(self.columns) + 1, np.float32)  # the last place takes the stems that no row has
        columns = np.fromiter(map(self.columns.get, weights, repeat(-1)), np.intp, len(weights))
        vector[columns] = np.fromiter(weights.values(), np.float32, len(weights))
        products: Values = self.by_row @ vector[:-1]
        return products

    def rows_with(self, stems: frozenset[str]) -> NDArray[np.intp]:
        """Those that have all of the stems."""
        if not stems or not stems <= self.columns.keys():
            return np.empty(0, np.intp)
        starts, rows = self._by_column.indptr, self._by_column.indices
        found, *others = (
            rows[starts[column] : starts[column + 1]] for column in map(self.columns.__getitem__, stems)
        )
        for other in others:
            found = np.intersect1d(found, other, assume_unique=True)
        return np.asarray(found, np.intp)

    @cached_property
    def _by_column(self) -> scipy.sparse.csc_array:
        return self.by_row.tocsc()


def laid_out(rows: Sequence[Mapping[str, float]], columns: Mapping[str, int], width: int) -> Rows:
    """Any stem that has no column goes in the last."""
    starts = np.array([0, *accumulate(map(len, rows))], np.int32)
    indices = np.fromiter(
        map(columns.get, chain.from_iterable(rows), repeat(width - 1)), np.int32, starts[-1]
    )
    weights = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float32, starts[-1])
    return scipy.sparse.csr_array((weights, indices, starts), shape=(len(rows), width))


def directions(vectors: Values) -> Values:
    """Each row at length 1."""
    units: Values = vectors / np.maximum(np.sqrt(np.vecdot(vectors, vectors)), 1e-9)[:, None]
    return units
