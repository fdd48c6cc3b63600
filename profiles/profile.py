"""A reader's positive and negative keywords, and how reading changes them."""

from dataclasses import dataclass, field
from enum import StrEnum

from profiles.item import Item
from summarizer.taste import STRONGEST, Leaning, Taste

MOST_KEYWORDS = 300


class Signal(StrEnum):
    READ = "read"
    SKIP = "skip"
    VISIT = "visit"
    SAVE = "save"
    MORE = "more"
    LESS = "less"


STRENGTH = {
    Signal.READ: 1,
    Signal.SKIP: -0.1,
    Signal.VISIT: 1,
    Signal.SAVE: 1.5,
    Signal.MORE: 3,
    Signal.LESS: -3,
}


@dataclass
class Profile:
    keywords: dict[str, float] = field(default_factory=dict)

    def learn(self, item: Item, signal: Signal) -> None:
        for stem, weight in item.keywords.items():
            self.keywords[stem] = self.keywords.get(stem, 0) + STRENGTH[signal] * weight
        self.keywords = dict(sorted(self.keywords.items(), key=lambda pair: -abs(pair[1]))[:MOST_KEYWORDS])

    def taste(self, language: str) -> Taste:
        return {
            stem: Leaning(STRONGEST if weight > 0 else -STRONGEST, min(abs(weight), 1))
            for stem, weight in self.keywords.items()
        }
