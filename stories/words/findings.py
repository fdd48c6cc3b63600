"""What a survey of the site's words finds."""

import msgspec

from stories.words.background import Background
from stories.words.clouds import CloudWord


class Findings(msgspec.Struct, frozen=True):
    backgrounds: dict[str, Background] = {}
    """By language, the commonest first."""
    markers: dict[str, dict[str, list[str]]] = {}
    """The stems that mark important news, by language and category."""
    trends: dict[str, list[CloudWord]] = {}
    """By category, and under "" for the whole site."""

    def background(self, language: str) -> Background:
        return self.backgrounds.get(language) or Background()

    def important(self, category: str, language: str) -> frozenset[str]:
        """The stems that mark an important update in that category."""
        return frozenset(self.markers.get(language, {}).get(category, ()))
