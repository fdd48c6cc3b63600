"""Articles of one language, kept as little more than a sparse matrix."""

from array import array
from collections import Counter
from collections.abc import Container, Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from categorizer.classifier import article_vector
from summarizer.analysis import Analysis
from summarizer.terms import stem_words


class Corpus:
    def __init__(self, language: str) -> None:
        self.language = language
        self.columns: dict[str, int] = {}
        self.labels: list[str | None] = []
        self.trust: list[float] = []
        self._word_counts: Counter[str] = Counter()
        self._values, self._indices, self._starts = array("d"), array("i"), array("i", [0])

    def __len__(self) -> int:
        return len(self.labels)

    def add(self, article: Analysis, label: str | None = None, trust: float = 1.0) -> None:
        """`trust` is how many ordinary examples its label is worth."""
        vector = article_vector(article)
        self._indices.extend(self.columns.setdefault(stem, len(self.columns)) for stem in vector)
        self._values.extend(vector.values())
        self._starts.append(len(self._values))
        self._word_counts.update(article.word_for.values())
        self.labels.append(label)
        self.trust.append(trust if label else 0.0)

    def matrix(self) -> csr_array:
        """A row for each article, as the classifier sees it."""
        parts = tuple(np.array(part) for part in (self._values, self._indices, self._starts))
        return csr_array(parts, shape=(len(self), len(self.columns)))

    def vectors(self, rows: Iterable[int]) -> Iterator[dict[str, float]]:
        stems = list(self.columns)
        for row in rows:
            span = slice(self._starts[row], self._starts[row + 1])
            yield {
                stems[column]: value
                for column, value in zip(self._indices[span], self._values[span], strict=True)
            }

    def glossary(self, stems: Container[str]) -> dict[str, str]:
        """The commonest word for each of these stems."""
        words = [word for word, _ in reversed(self._word_counts.most_common())]
        pairs = zip(stem_words(words, self.language), words, strict=True)
        return {stem: word for stem, word in pairs if stem in stems}
