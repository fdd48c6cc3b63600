"""What learning and ranking know about an article or a story."""

import math
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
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
    headline: tuple[str, ...] = ()
    """The stems of its titles, which mutes and pins match even when they are not among its keywords."""
    length: int = 0
    """In characters. Time spent on an article is judged against it."""

    @property
    def outlet(self) -> str:
        """The one that had it first."""
        return self.outlets[0] if self.outlets else ""


def keywords_of(article: Analysis) -> dict[str, float]:
    """The heaviest stems, as a vector of length 1. Of equals, the earlier in the text wins."""
    in_title = dict.fromkeys(article.title_stems, 0)
    counts = {**in_title, **article.counts}
    for stem in in_title:
        counts[stem] += TITLE_COUNTS_AS
    ranked = sorted(counts, key=counts.__getitem__, reverse=True)[: 2 * KEYWORDS_AN_ITEM]
    stems = [sys.intern(stem) for stem in ranked if not stem[0].isdigit()][:KEYWORDS_AN_ITEM]
    times = [counts[stem] for stem in stems]
    length = math.hypot(*[count**REPETITION for count in times])
    # One number for each count takes a quarter of the memory of one for each stem.
    weights = {count: count**REPETITION / length for count in set(times)}
    return dict(zip(stems, map(weights.__getitem__, times), strict=True))


def shared_keywords(articles: Iterable[Analysis]) -> dict[str, float]:
    """The heaviest of the mean of their keywords."""
    first, *others = map(keywords_of, articles)
    if not others:
        return first
    totals = Counter(first)
    for keywords in others:
        totals.update(keywords)
    return {stem: total / (1 + len(others)) for stem, total in totals.most_common(KEYWORDS_AN_ITEM)}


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
