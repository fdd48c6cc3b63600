"""The held-out results of the last retraining, arranged for reading."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from categorizer.current import Lists
from categorizer.models import Learning


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def percent(self) -> float | None:
        return 100 * self.part / self.whole if self.whole else None


@dataclass(frozen=True)
class Accuracy:
    counts: Counter[tuple[str, str]]
    """By label and answer."""
    confident: Share
    """The right answers among those not marked weak."""

    @property
    def overall(self) -> Share:
        right = sum(count for (label, answer), count in self.counts.items() if label == answer)
        return Share(right, self.counts.total())

    @property
    def weak(self) -> Share:
        return Share(self.counts.total() - self.confident.whole, self.counts.total())

    def recall(self, name: str) -> Share:
        return Share(
            self.counts[name, name], sum(n for (label, _), n in self.counts.items() if label == name)
        )

    def precision(self, name: str) -> Share:
        return Share(
            self.counts[name, name], sum(n for (_, answer), n in self.counts.items() if answer == name)
        )


def accuracy_of(lists: Lists, language: str) -> Accuracy:
    stored = Learning.objects.filter(language=language).values_list("confusion", flat=True).first() or []
    counts: Counter[tuple[str, str]] = Counter()
    confident: Counter[bool] = Counter()
    for *categories, weak, count in stored:
        if all(category in lists.homes for category in categories):
            label, answer = (lists.categories[lists.homes[category]] for category in categories)
            counts[label, answer] += count
            confident[label == answer] += 0 if weak else count
    return Accuracy(counts, Share(confident[True], confident.total()))
