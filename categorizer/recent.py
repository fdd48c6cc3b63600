"""The newest articles of a language, kept in the process so that the desk can try a change out on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from categorizer.classifier import Classifier, Verdict, article_vector, product, verdict_of
from categorizer.current import Lists
from categorizer.models import Basis, Filing
from ingest import sql
from ingest.models import Article

TRIED_ON = 500
# The time only tells one version of an article from the next, and is quicker to read as text.
NEWEST = f"""
    SELECT article_id, CAST(filed AS TEXT), category_id, weak, basis FROM {Filing._meta.db_table}
    WHERE language = %s ORDER BY article_id DESC LIMIT {TRIED_ON}
"""


@dataclass(slots=True)
class _Text:
    title: str
    vector: dict[str, float]
    scored: tuple[Classifier, dict[str, float]] = (Classifier({}), {})
    """The lists that it was last tried against, and its products with them. A change alters few."""


class Recent(NamedTuple):
    id: int
    verdict: Verdict
    guessed: bool
    text: _Text


class Move(NamedTuple):
    article: Recent
    to: Verdict


def recent_articles(lists: Lists, language: str) -> list[Recent]:
    """Newest first. Only those that are new or revised since the last call are read."""
    rows = sql.rows(NEWEST, [language])
    shelf = _shelf(language)
    texts = {
        (article, filed): text for article, filed, *_ in rows if (text := shelf[0].get((article, filed)))
    }
    missing = {article: filed for article, filed, *_ in rows if (article, filed) not in texts}
    for article in Article.objects.filter(pk__in=missing).iterator(100):
        texts[article.pk, missing[article.pk]] = _Text(article.title, article_vector(article.analysis()))
    shelf[0] = texts
    return [
        Recent(
            article, Verdict(lists.categories[category], weak), basis == Basis.GUESS, texts[article, filed]
        )
        for article, filed, category, weak, basis in rows
        if (article, filed) in texts and category in lists.categories
    ]


def moves(articles: list[Recent], classifier: Classifier) -> Iterator[Move]:
    """Those that these lists would file differently. People's labels never move."""

    @cache
    def altered_since(earlier: Classifier) -> dict[str, set[str]]:
        """The stems whose weights differ, by list."""
        return {
            name: {stem for stem, _ in listed.items() ^ before.items()}
            for name, listed in classifier.lists.items()
            if listed != (before := earlier.lists.get(name, {}))
        }

    for article in articles:
        if article.guessed:
            vector, (earlier, products) = article.text.vector, article.text.scored
            products = {name: products.get(name, 0) for name in classifier.lists}
            for name, stems in altered_since(earlier).items():
                if not vector.keys().isdisjoint(stems):
                    products[name] = product(vector, classifier.lists[name])
            article.text.scored = classifier, products
            cosines = {name: products[name] / length for name, length in classifier.lengths.items()}
            if (verdict := verdict_of(cosines)) != article.verdict:
                yield Move(article, verdict)


@lru_cache(maxsize=3)
def _shelf(language: str) -> list[dict[tuple[int, str], _Text]]:
    """Holds one dictionary, which is replaced whole so that threads can share it."""
    return [{}]
