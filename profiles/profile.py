"""What a reader's deeds have taught, and how one more changes it."""

from itertools import islice
from typing import NamedTuple

import msgspec

from profiles.item import Item
from profiles.lessons import AGAINST, Deeds, Lessons, Signal, lessons
from profiles.rarity import Rarity
from profiles.tally import DAY, Tally, fading

SLACK = 1.5
SLACK_FOR_UNDO = 2.5
"""A deed that can be undone does not push other words out, or undoing it could not bring them back."""
MOST_SEEN = 150
MOST_FAVOURITES = 32
KEYWORDS_A_FAVOURITE = 30
FAVOURITES_HALF_LIFE = 10 * DAY


class Favourite(NamedTuple):
    """An article that the reader liked, kept apart from the tallies so that its subject stays whole."""

    amount: float
    time: float
    keywords: dict[str, float]

    def worth(self, now: float) -> float:
        return self.amount * fading(now - self.time, FAVOURITES_HALF_LIFE)


class Profile(msgspec.Struct):
    lasting: Tally = msgspec.field(default_factory=lambda: Tally(21 * DAY, 400))
    lately: Tally = msgspec.field(default_factory=lambda: Tally(1.5 * DAY, 150))
    """The same reading with a short memory, through which a new interest overtakes an old one."""
    passed: Tally = msgspec.field(default_factory=lambda: Tally(21 * DAY, 400))
    disliked: Tally = msgspec.field(default_factory=lambda: Tally(21 * DAY, 150))
    favourites: dict[int, Favourite] = {}
    seen: dict[int, bool] = {}
    """The latest articles that the reader opened (true) or passed over (false)."""

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return self.lasting, self.lately, self.passed, self.disliked

    def learn(self, item: Item, before: Deeds, after: Deeds, rarity: Rarity) -> None:
        """Moves from what `before` taught about the article to what `after` does, in either direction."""
        old, new = lessons(before, item.length), lessons(after, item.length)
        for signal, time in {**old, **new}:
            if amount := new.get((signal, time), 0) - old.get((signal, time), 0):
                for tally in self._taught_by(signal):
                    tally.add(item, amount, time)
                    tally.trim(rarity, SLACK if signal in (Signal.READ, Signal.SKIP) else SLACK_FOR_UNDO)
        self._favour(item, new)
        if Signal.READ in after or Signal.SKIP in after:
            self.seen[item.key] = Signal.READ in after
        else:
            self.seen.pop(item.key, None)
        if len(self.seen) > MOST_SEEN:
            del self.seen[next(iter(self.seen))]

    def best_favourites(self, now: float) -> dict[int, Favourite]:
        best = sorted(self.favourites.items(), key=lambda pair: -pair[1].worth(now))
        return dict(best[:MOST_FAVOURITES])

    def _favour(self, item: Item, taught: Lessons) -> None:
        self.favourites.pop(item.key, None)
        liked = [(amount, time) for (signal, time), amount in taught.items() if signal not in AGAINST]
        if amount := sum(amount for amount, _ in liked):
            time = max(time for _, time in liked)
            if len(self.favourites) >= SLACK * MOST_FAVOURITES:
                self.favourites = self.best_favourites(time)
            keywords = dict(islice(item.keywords.items(), KEYWORDS_A_FAVOURITE))
            self.favourites[item.key] = Favourite(amount, time, keywords)

    def _taught_by(self, signal: Signal) -> tuple[Tally, ...]:
        if signal == Signal.SKIP:
            return (self.passed,)
        return (self.disliked,) if signal == Signal.LESS else (self.lasting, self.lately)
