"""The categories and keyword lists in force, kept in each process until they change."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any
from uuid import uuid4

import msgspec

from categorizer.blending import blend
from categorizer.classifier import Classifier, KeywordLists
from categorizer.decisions import Decision, Proposal, Ruling, decided
from categorizer.models import Category, Filing, KeywordDecision, Learning, ListsVersion
from categorizer.sections import Sections
from categorizer.starter import starter_glossary, starter_lists
from ingest import sql
from summarizer.errors import Refusal

DECISIONS = f"""
    SELECT category_id, stem, ruling, weight, word FROM {KeywordDecision._meta.db_table} WHERE language = %s
"""
# Training says how many articles a language has. Until then they are few, and are counted.
LANGUAGES = f"""
    SELECT language FROM {Learning._meta.db_table} AS learning
    ORDER BY CASE
        WHEN trained IS NOT NULL THEN articles
        ELSE (SELECT COUNT(*) FROM {Filing._meta.db_table} WHERE language = learning.language)
    END DESC, language
"""


@dataclass(frozen=True)
class LanguageLists:
    """The lists of one language, by category name."""

    language: str
    learned: KeywordLists
    decisions: Mapping[str, Mapping[str, Decision]]

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier({name: decided(self.learned[name], self.decisions[name]) for name in self.learned})

    @cached_property
    def glossary(self) -> dict[str, str]:
        """A real word for each stem. Only the desk needs these, so they are read on first use."""
        chosen = {stem: each.word for listed in self.decisions.values() for stem, each in listed.items()}
        return _stored(self.language, "glossary") | starter_glossary(self.language) | chosen

    @cached_property
    def stems(self) -> dict[str, str]:
        return {word: stem for stem, word in self.glossary.items()}

    @cached_property
    def examples(self) -> dict[str, list[int]]:
        """The ids of a few articles that use each learned stem."""
        return _stored(self.language, "examples")

    def word(self, stem: str) -> str:
        return self.glossary.get(stem, stem)


class Lists:
    def __init__(self, rows: list[Category]) -> None:
        self._rows = rows
        self._languages: dict[str, LanguageLists] = {}
        self.categories = {row.pk: row.name for row in rows if row.merged_into_id is None}
        """Names by id, in the order of the site's menu."""
        self.ids = {name: category for category, name in self.categories.items()}
        self.homes = {row.pk: row.pk for row in rows}
        """For every category there has been, the one that holds its articles now."""
        merges = {row.pk: row.merged_into_id for row in rows if row.merged_into_id}
        for category in merges:
            while self.homes[category] in merges:
                self.homes[category] = merges[self.homes[category]]

    def classifier(self, language: str) -> Classifier:
        return self.in_language(language).classifier

    def in_language(self, language: str) -> LanguageLists:
        if language not in self._languages:
            self._languages[language] = LanguageLists(
                language, self._learned(language), self._decisions(language)
            )
        return self._languages[language]

    def name_of(self, category: int) -> str:
        if category not in self.categories:
            raise Refusal("That category no longer exists: it may have been merged into another.")
        return self.categories[category]

    def id_of(self, name: str) -> int:
        if (category := self.ids.get(" ".join(name.lower().split()))) is None:
            raise Refusal(f"There is no category “{name}”. Choose from: {', '.join(self.ids)}.")
        return category

    @cached_property
    def sections(self) -> Sections[int]:
        return Sections(
            {row.name: self.homes[row.pk] for row in self._rows} | self.ids,
            {row.starter: self.homes[row.pk] for row in self._rows},
        )

    def starters(self, language: str) -> KeywordLists:
        return self._merged({row.pk: starter_lists(language).get(row.starter, {}) for row in self._rows})

    def supposing(self, proposal: Proposal) -> Lists:
        """The lists as they would be with these decisions. Nothing is saved."""
        supposed = Lists(self._rows)
        supposed._languages = dict(self._languages)
        for language in {keyword.language for keyword in proposal}:
            now = self.in_language(language)
            decisions = {name: dict(listed) for name, listed in now.decisions.items()}
            for keyword, decision in proposal.items():
                if keyword.language == language:
                    listed = decisions[self.name_of(keyword.category)]
                    listed.pop(keyword.stem, None)
                    if decision:
                        listed[keyword.stem] = decision
            supposed._languages[language] = replace(now, decisions=decisions)
        return supposed

    def _learned(self, language: str) -> KeywordLists:
        stored = _stored(language, "lists")
        # Lists learned since a merge already hold what the merged category knew.
        starting = [row for row in self._rows if str(self.homes[row.pk]) not in stored]
        lists = {row.pk: starter_lists(language).get(row.starter, {}) for row in starting}
        return self._merged(
            lists | {row.pk: stored[str(row.pk)] for row in self._rows if str(row.pk) in stored}
        )

    def _merged(self, lists: Mapping[int, Mapping[str, int]]) -> KeywordLists:
        parts = defaultdict(list)
        for category, keywords in lists.items():
            parts[self.homes[category]].append(keywords)
        return {
            name: parts[home][0] if len(parts[home]) == 1 else blend((part, 1) for part in parts[home])
            for home, name in self.categories.items()
        }

    def _decisions(self, language: str) -> dict[str, dict[str, Decision]]:
        decisions: dict[str, dict[str, Decision]] = {name: {} for name in self.ids}
        for category, stem, ruling, weight, word in sql.rows(DECISIONS, [language]):
            if category in self.categories:
                decisions[self.categories[category]][stem] = Decision(Ruling(ruling), weight, word)
        return decisions


def _stored(language: str, column: str) -> dict[str, Any]:
    query = f"SELECT CAST({column} AS TEXT) FROM {Learning._meta.db_table} WHERE language = %s"
    return next((_decoded(text) for (text,) in sql.rows(query, [language])), {})


@lru_cache(maxsize=3)
def _decoded(text: str) -> dict[str, Any]:
    """What was learned stays the same through an editor's decisions, each of which loads it again."""
    return msgspec.json.decode(text, type=dict[str, Any])


def current_lists() -> Lists:
    return _lists_at(tuple(sql.rows(f"SELECT token FROM {ListsVersion._meta.db_table}")))


@lru_cache(maxsize=1)
def _lists_at(token: object) -> Lists:
    return Lists(list(Category.with_merged.all()))


def hold_lists() -> Lists:
    """The current lists, which nobody else can change or file by until this transaction ends."""
    ListsVersion.objects.select_for_update().get()
    return current_lists()


def lists_changed() -> None:
    """Call this in the transaction that changes a category or a list, after the change."""
    ListsVersion.objects.update(token=uuid4())


def languages() -> list[str]:
    """Those that the site has articles in, the commonest first."""
    return [language for (language,) in sql.rows(LANGUAGES)] or ["en"]
