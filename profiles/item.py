"""What learning and ranking know about an article or a story."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from summarizer.analysis import Analysis

KEYWORDS_AN_ITEM = 40


@dataclass(frozen=True, slots=True)
class Item:
    key: int
    keywords: Mapping[str, float]
    category: str
    outlets: tuple[str, ...]
    published: float
    """In seconds since the epoch."""
    voices: int = 1
    """How many outlets cover it independently."""
    language: str = "en"
    sources: frozenset[int] = frozenset()
    articles: tuple[int, ...] = ()


def keywords_of(article: Analysis) -> dict[str, float]:
    counts = dict(article.counts)
    for stem in article.title_stems:
        counts[stem] = counts.get(stem, 0) + 2
    heaviest = sorted(counts, key=counts.__getitem__, reverse=True)[:KEYWORDS_AN_ITEM]
    length = math.hypot(*(counts[stem] for stem in heaviest))
    return {stem: counts[stem] / length for stem in heaviest}
