"""What a reader's deeds have taught, and how one more changes it."""

import msgspec

from profiles.item import Item
from profiles.lessons import Deeds, Signal, lessons
from profiles.rarity import Rarity
from profiles.tally import DAY, Tally

__all__ = ["Profile", "Signal"]

SLACK = 1.5
SLACK_FOR_UNDO = 2.5
"""A deed that can be undone does not push other words out, or undoing it could not bring them back."""
MOST_SEEN = 150


class Profile(msgspec.Struct):
    lasting: Tally = msgspec.field(default_factory=lambda: Tally(21 * DAY, 400))
    lately: Tally = msgspec.field(default_factory=lambda: Tally(2 * DAY, 150))
    """The same reading with a short memory, through which a new interest overtakes an old one."""
    passed: Tally = msgspec.field(default_factory=lambda: Tally(21 * DAY, 400))
    disliked: Tally = msgspec.field(default_factory=lambda: Tally(21 * DAY, 150))
    seen: dict[int, bool] = {}
    """The latest articles that the reader opened (true) or passed over (false)."""

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return self.lasting, self.lately, self.passed, self.disliked

    def learn(self, item: Item, before: Deeds, after: Deeds, rarity: Rarity) -> None:
        """Moves from what `before` taught about the article to what `after` does, in either direction."""
        old, new = lessons(before, item.length), lessons(after, item.length)
        for signal, time in old | new:
            if amount := new.get((signal, time), 0) - old.get((signal, time), 0):
                for tally in self._taught_by(signal):
                    tally.add(item, amount, time)
                    tally.trim(rarity, SLACK if signal in (Signal.READ, Signal.SKIP) else SLACK_FOR_UNDO)
        if Signal.READ in after or Signal.SKIP in after:
            self.seen[item.key] = Signal.READ in after
        else:
            self.seen.pop(item.key, None)
        if len(self.seen) > MOST_SEEN:
            del self.seen[next(iter(self.seen))]

    def _taught_by(self, signal: Signal) -> tuple[Tally, ...]:
        if signal == Signal.SKIP:
            return (self.passed,)
        return (self.disliked,) if signal == Signal.LESS else (self.lasting, self.lately)
