"""The newest articles of a language, kept in the process so that the desk can try a change out on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from categorizer.classifier import Classifier, Verdict, article_vector, verdict_of
from categorizer.current import Lists
from categorizer.models import Basis, Filing
from ingest.models import Article

TRIED_ON = 500


@dataclass(slots=True)
class _Text:
    title: str
    vector: dict[str, float]
    scored: tuple[Classifier, dict[str, float]] | None = None

    def cosines(self, classifier: Classifier) -> dict[str, float]:
        scored = self.scored
        if scored is None or scored[0] is not classifier:
            self.scored = scored = classifier, classifier.cosines(self.vector)
        return scored[1]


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
    filings = Filing.objects.filter(language=language).order_by("-article")
    rows = list(filings.values_list("article", "filed", "category", "weak", "basis")[:TRIED_ON])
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


def moves(articles: list[Recent], now: Classifier, supposed: Classifier) -> Iterator[Move]:
    """Those that the supposed lists would file differently. People's labels never move."""
    altered = Classifier(
        {name: listed for name, listed in supposed.lists.items() if listed != now.lists[name]}
    )
    for article in articles:
        if article.guessed:
            cosines = article.text.cosines(now)
            verdict = verdict_of(cosines | altered.cosines(article.text.vector))
            if verdict != article.verdict:
                yield Move(article, verdict)


@lru_cache(maxsize=3)
def _shelf(language: str) -> list[dict[tuple[int, datetime], _Text]]:
    """Holds one dictionary, which is replaced whole so that threads can share it."""
    return [{}]
