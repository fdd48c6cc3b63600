"""What learning and ranking know about an article or a story."""

import math
import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from summarizer.analysis import Analysis

KEYWORDS_AN_ITEM = 40
TITLE_COUNTS_AS = 2
REPETITION = 0.75
"""Below 1, so that a word in several articles outweighs one that a single article repeats."""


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
    headline: frozenset[str] = frozenset()
    """The stems of its titles, which mutes and pins match even when they are not among its keywords."""
    length: int = 0
    """In characters. Time spent on an article is judged against it."""

    @property
    def outlet(self) -> str:
        """The one that had it first."""
        return self.outlets[0] if self.outlets else ""


def keywords_of(article: Analysis) -> dict[str, float]:
    """The heaviest stems, as a vector of length 1. Of equals, the earlier in the text wins."""
    counts = Counter(dict.fromkeys(article.title_stems, TITLE_COUNTS_AS))
    counts.update(article.counts)
    ranked = [pair for pair in counts.most_common(2 * KEYWORDS_AN_ITEM) if not pair[0][0].isdigit()]
    return unit({sys.intern(stem): count**REPETITION for stem, count in ranked[:KEYWORDS_AN_ITEM]})


def unit(weights: Mapping[str, float]) -> dict[str, float]:
    length = math.hypot(*weights.values())
    return {key: weight / length for key, weight in weights.items()} if length else {}


def article_item(key: int, article: Analysis, category: str, outlet: str, published: float) -> Item:
    return Item(
        key,
        keywords_of(article),
        category,
        (outlet,),
        published,
        language=article.language,
        articles=(key,),
        length=len(article.text),
    )
