"""How telling a keyword is on this site: "said" says nothing about a reader, and "volcano" says a lot."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from profiles.item import Item

Rarity = Mapping[str, float]
"""From near 0 for a stem that is in every article, up to 1. Stems that are left out have 1."""

ARTICLES_SAMPLED = 3000
RARE = 0.002
"""A stem in no more than this share of articles is as telling as any can be."""
UNSEEN_ARTICLES = 100
"""Added to the count, so that a young site's first topic is not mistaken for its common words."""


def rarity_among(items: Iterable[Item]) -> dict[str, float]:
    """Each language is counted apart, or a small one's commonest words would pass for rare."""
    articles: Counter[str] = Counter()
    containing: dict[str, Counter[str]] = defaultdict(Counter)
    for item in items:
        articles[item.language] += 1
        containing[item.language].update(item.keywords.keys())
    rarity: dict[str, float] = {}
    for language, counts in containing.items():
        for stem, count in counts.items():
            share = (count - 1) / (articles[language] + UNSEEN_ARTICLES)
            if share > RARE:
                rarity[stem] = min(rarity.get(stem, 1), math.log(share) / math.log(RARE))
    return rarity
