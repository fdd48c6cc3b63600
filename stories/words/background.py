"""How common each word is in the archive."""

import math

import msgspec

UNSEEN = 0.5
"""A word that the survey never met counts as half an article."""
FEWEST_ARTICLES = 20
"""A young archive is taken to be this large, so that its first story does not look ordinary."""


class Background(msgspec.Struct, frozen=True):
    """The articles of one language."""

    articles: int = 0
    frequencies: dict[str, int] = {}
    """How many of them use each stem."""

    def share(self, stem: str) -> float:
        return (self.frequencies.get(stem, 0) + UNSEEN) / (self.articles + FEWEST_ARTICLES)

    def rarity(self, stem: str) -> float:
        return -math.log(self.share(stem))
