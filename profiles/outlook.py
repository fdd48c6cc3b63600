"""All that a page needs to know about one reader's interests."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from profiles.item import Item
from profiles.models import User
from profiles.profile import Profile
from profiles.ranking import Candidates, rank
from profiles.reading import profile_of
from summarizer.taste import Taste


@dataclass(frozen=True)
class Outlook:
    profile: Profile = field(default_factory=Profile)
    muted_sources: frozenset[int] = frozenset()

    def taste(self, language: str) -> Taste:
        return self.profile.taste(language)

    def hides(self, item: Item) -> bool:
        return item.sources <= self.muted_sources

    def hidden(self, candidates: Candidates) -> NDArray[np.bool_]:
        """`hides`, for every row at once."""
        return np.array([self.hides(item) for item in candidates.items], dtype=bool)

    def best(self, candidates: Candidates, allowed: NDArray[np.bool_], count: int, now: float) -> list[int]:
        """The keys for one page, in order, from the allowed rows."""
        return rank(candidates, self.profile, allowed, now)[:count]

    def reasons(self, candidates: Candidates, key: int, now: float) -> list[str]:
        """Why that item is on the reader's page, in sentences."""
        keywords = candidates.items[candidates.rows[key]].keywords
        liked = any(self.profile.keywords.get(stem, 0) > 0 for stem in keywords)
        return ["It is like stories that you have read." if liked else "It is recent."]


def outlook_of(user: User | None) -> Outlook:
    """A visitor, given as None, has the outlook of a new reader."""
    return Outlook(profile_of(user)) if user else Outlook()
