"""The items that can be ranked, laid out so that a reader's page is a few array operations."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import compress, repeat

import numpy as np
from numpy.typing import NDArray

from profiles.choices import phrase_stems
from profiles.item import Item
from profiles.matrix import KeywordMatrix, Mask, Values


class Labels:
    """One name for each row, held as small numbers."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names: dict[str, int] = {}
        self.codes = np.array([self.names.setdefault(name, len(self.names)) for name in names], np.intp)

    def spread(self, values: Mapping[str, float]) -> Values:
        """Each row's value, or 0."""
        return np.array([values.get(name, 0) for name in self.names], np.float32)[self.codes]

    def mask(self, *names: str) -> Mask:
        return np.array([name in names for name in self.names], bool)[self.codes]

    @cached_property
    def shares(self) -> Values:
        """For each row, the share of all rows that have its name."""
        return (np.bincount(self.codes) / len(self.codes)).astype(np.float32)[self.codes]

    @cached_property
    def rows(self) -> list[NDArray[np.intp]]:
        """By code."""
        return np.split(np.argsort(self.codes, kind="stable"), np.cumsum(np.bincount(self.codes))[:-1])


class Candidates:
    """It never changes, so threads can share it."""

    def __init__(self, items: Iterable[Item] = (), keywords: KeywordMatrix | None = None) -> None:
        self.items = list(items)
        self.rows = {item.key: row for row, item in enumerate(self.items)}
        self.keywords = keywords or KeywordMatrix.of([_row(item) for item in self.items])
        self.published = np.array([item.published for item in self.items], np.float64)
        self.voices = np.array([item.voices for item in self.items], np.float32)
        self.categories = Labels([item.category for item in self.items])
        self.outlets = Labels([item.outlet for item in self.items])

    def changed(self, put: Iterable[Item], drop: Iterable[int]) -> Candidates:
        """A copy with these items added or replaced, and those keys gone."""
        added = {item.key: item for item in put}
        kept = np.ones(len(self.items), bool)
        kept[[self.rows[key] for key in (*drop, *added) if key in self.rows]] = False
        keywords = self.keywords.changed(kept, [_row(item) for item in added.values()])
        return Candidates([*compress(self.items, kept.tolist()), *added.values()], keywords)

    @cached_property
    def languages(self) -> Labels:
        return Labels([item.language for item in self.items])

    @cached_property
    def row_of_article(self) -> dict[int, int]:
        return {article: row for row, item in enumerate(self.items) for article in item.articles}

    def rows_of(self, articles: Iterable[int]) -> NDArray[np.intp]:
        """A row for each of the articles that is here."""
        rows = np.fromiter(map(self.row_of_article.get, articles, repeat(-1)), np.intp)
        return rows[rows >= 0]

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        """How many articles each row stands for."""
        return np.array([len(item.articles) for item in self.items], np.intp)

    def about(self, phrases: Iterable[str]) -> Mask:
        """The rows that have every word of one of the phrases, as their own language stems it."""
        found = np.zeros(len(self.items), bool)
        for phrase in phrases:
            for language, code in self.languages.names.items():
                rows = self.keywords.rows_with(phrase_stems(phrase, language))
                found[rows[self.languages.codes[rows] == code]] = True
        return found

    def only_from(self, sources: Iterable[int]) -> Mask:
        """The rows that no other source has a part in."""
        rows, counts = self._sources
        theirs = [rows[source] for source in sources if source in rows]
        if not theirs:
            return np.zeros(len(self.items), bool)
        return np.bincount(np.concatenate(theirs), minlength=len(self.items)) >= counts

    @cached_property
    def _sources(self) -> tuple[dict[int, NDArray[np.intp]], NDArray[np.intp]]:
        rows = defaultdict(list)
        for row, item in enumerate(self.items):
            for source in item.sources:
                rows[source].append(row)
        counts = np.array([len(item.sources) or 1 for item in self.items], np.intp)
        return {source: np.array(each, np.intp) for source, each in rows.items()}, counts


def is_about(item: Item, phrase: str) -> bool:
    """`Candidates.about`, for one item."""
    stems = phrase_stems(phrase, item.language)
    return bool(stems) and stems <= _row(item).keys()


def _row(item: Item) -> Mapping[str, float]:
    return {**dict.fromkeys(item.headline, 0.0), **item.keywords} if item.headline else item.keywords
