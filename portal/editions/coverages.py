"""The analysed texts behind recent cards, kept between requests because all readers share them."""

import threading
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cachetools import LRUCache

from ingest.models import analysis_from
from ingest.sql import listed, rows
from summarizer.analysis import Analysis, analyse
from summarizer.coverage import Coverage

MOST_ARTICLES_KEPT = 1200
ANALYSES = "SELECT id, title, text, language, analysis_version, stored_analysis FROM ingest_article"


class CoverageKey(NamedTuple):
    revision: int
    articles: tuple[int, ...]
    earlier: tuple[int, ...] = ()


_lock = threading.Lock()
_kept: LRUCache[CoverageKey, Coverage] = LRUCache(
    MOST_ARTICLES_KEPT, lambda kept: min(len(kept.documents) + len(kept.earlier), MOST_ARTICLES_KEPT)
)


def coverages(keys: Sequence[CoverageKey]) -> list[Coverage]:
    """Whatever is not kept is read in one query."""
    with _lock:
        found = {key: _kept[key] for key in keys if key in _kept}
    if missing := [key for key in keys if key not in found]:
        read = analyses({article for key in missing for article in key.articles + key.earlier})
        for key in missing:
            found[key] = Coverage([read[each] for each in key.articles], [read[each] for each in key.earlier])
        with _lock:
            _kept.update({key: found[key] for key in missing})
    return [found[key] for key in keys]


def forget_coverages() -> None:
    with _lock:
        _kept.clear()


def analyses(article_ids: Iterable[int]) -> dict[int, Analysis]:
    """In the order given. An article that was pruned since its story was loaded is an empty text."""
    wanted = list(article_ids)
    found = rows(f"{ANALYSES} WHERE id IN {listed(wanted)}")
    stored = {article: analysis_from(*columns) for article, *columns in found}
    return {article: stored.get(article) or analyse("") for article in wanted}
