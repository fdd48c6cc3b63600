"""The keywords of many items, as a sparse matrix with a column for each stem."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, repeat

import numpy as np
import scipy  # it loads each part on first use, and a worker that only fetches needs none
from numpy.typing import NDArray

Values = NDArray[np.float32]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class KeywordMatrix:
    columns: dict[str, int]
    by_row: "scipy.sparse.csr_array"

    @classmethod
    def of(
        cls, rows: Sequence[Mapping[str, float]], known: Mapping[str, int] | None = None
    ) -> "KeywordMatrix":
        columns = dict(known or {})
        indices = [columns.setdefault(stem, len(columns)) for row in rows for stem in row]
        weights = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float32, len(indices))
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        parts = (weights, np.array(indices, np.int32), starts)
        return cls(columns, scipy.sparse.csr_array(parts, shape=(len(rows), len(columns))))

    def changed(self, kept: Mask, added: Sequence[Mapping[str, float]]) -> "KeywordMatrix":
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
    def _by_column(self) -> "scipy.sparse.csc_array":
        return self.by_row.tocsc()


def directions(vectors: Values) -> Values:
    """Each row at length 1."""
    units: Values = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return units
