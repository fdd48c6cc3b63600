"""Writing to the full-text index, and asking it."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from django.db import connection

from ingest.models import Article
from ingest.sql import aware, rows
from stories.models import SearchEntry
from stories.search.query import Query, Term
from stories.search.tokens import indexed_tokens


class Dialect(NamedTuple):
    """How one database spells a query. Tokens hold only letters and digits, so they need no escaping."""

    grouped: str
    """The articles that are in a story."""
    matching: str
    quoted: str
    then: str
    either: str
    both: str
    without: str

    def spell(self, query: Query) -> str:
        required = self.both.join(map(self._term, query.required))
        return self.without.join([f"({required})", *map(self._term, query.excluded)])

    def _term(self, term: Term) -> str:
        runs = (self.then.join(map(self.quoted.format, run)) for run in sorted(term))
        return f"({self.either.join(runs)})"


# Given "=", SQLite would read each article's own large row, and not the index stories_search_articles.
SQLITE_GROUPED = "stories_membership CROSS JOIN ingest_article ON id BETWEEN article_id AND article_id"
POSTGRESQL_GROUPED = "stories_membership JOIN ingest_article ON id = article_id"
SQLITE = """
    SELECT rowid FROM stories_search_fts WHERE tokens MATCH %s AND rowid <= {up_to:d}
    ORDER BY rowid DESC LIMIT {count:d}
"""
# A GIN index has no order, so the archive is searched in ever larger ranges, each only if it is needed.
# "+ 0" keeps the planner from walking the primary key, and reading every row, to find a rare word.
RANGES = (
    "(SELECT article_id FROM stories_searchentry WHERE vector @@ to_tsquery('simple', %s)"
    f" AND article_id BETWEEN {{up_to:d}} - {far - 1} AND {{up_to:d}} - {near} ORDER BY article_id + 0 DESC)"
    for near, far in pairwise([0, 150, 500, 1500, 5000, 20_000, 2**62])
)
POSTGRESQL = " UNION ALL ".join(RANGES) + " LIMIT {count:d}"
DIALECTS = {
    "sqlite": Dialect(SQLITE_GROUPED, SQLITE, '"{}"', " + ", " OR ", " AND ", " NOT "),
    "postgresql": Dialect(POSTGRESQL_GROUPED, POSTGRESQL, "'{}'", " <-> ", " | ", " & ", " & !"),
}


class Match(NamedTuple):
    article: int
    story: int
    source: int
    published: float
    """In seconds since the epoch."""


def latest_matches(query: Query, up_to: int, count: int) -> list[Match]:
    """The last to arrive, up to that article id. An index finds those without ranking every match."""
    dialect = DIALECTS[connection.vendor]
    sql = dialect.matching.format(up_to=up_to, count=count)
    matches = f"SELECT article_id, story_id, source_id, published FROM {dialect.grouped}"
    found = rows(f"{matches} WHERE article_id IN ({sql})", [dialect.spell(query)] * sql.count("%s"))
    return [
        Match(article, story, source, aware(published).timestamp())
        for article, story, source, published in found
    ]


def latest_languages(count: int) -> list[tuple[int, str]]:
    """The id and language of the last articles to arrive, newest first."""
    grouped = DIALECTS[connection.vendor].grouped
    return rows(f"SELECT article_id, language FROM {grouped} ORDER BY article_id DESC LIMIT %s", [count])


def search_entries(articles: Iterable[Article]) -> list[SearchEntry]:
    return [
        SearchEntry(article_id=each.pk, tokens=indexed_tokens(each.title, each.text, each.language))
        for each in articles
    ]


def store_entries(entries: list[SearchEntry]) -> None:
    SearchEntry.objects.bulk_create(
        entries, update_conflicts=True, unique_fields=["article"], update_fields=["tokens"]
    )
