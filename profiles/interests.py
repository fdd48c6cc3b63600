"""A profile boiled down to what pages need. It is worked out at each change, not at each use."""

import math
from collections.abc import Collection, Mapping
from enum import StrEnum
from itertools import islice

import msgspec

from profiles.profile import Profile
from profiles.rarity import Rarity
from profiles.tally import DAY, NEGLIGIBLE, fading, heaviest
from profiles.themes import Placed, Themes

LATELY_COUNTS = 8
"""So that four days of a new interest outweigh the three weeks before them."""
RANKED_KEYWORDS = 300
LISTED_KEYWORDS = 40
THIN_FROM, SETTLED_FROM = 0.5, 8
"""In full reads."""
HALF_LIFE_UNUSED = 21 * DAY
USUAL_OPENS, USUAL_SKIPS = 1, 9
"""What is assumed of a reader's rate of opening until their own is known."""
HALF_STRONG = 0.6
"""The weight that gives a keyword half its full strength: two reads of which it is a main word."""
WEAKEST_LISTED = 0.05
MOST_FROM_SKIPS = 0.3
"""Passing a card over may only mean that its summary was enough."""


class Maturity(StrEnum):
    NEW = "new"
    THIN = "thin"
    SETTLED = "settled"


class Interests(msgspec.Struct, frozen=True):
    time: float = 0
    reads: float = 0
    skips: float = 0
    dislikes: float = 0
    liked: dict[str, float] = {}
    """Like the next two, heaviest first."""
    passed: dict[str, float] = {}
    disliked: dict[str, float] = {}
    placed_favourites: Placed = Placed()
    categories: dict[str, float] = {}
    """The share of the reader's reading."""
    opening: dict[str, float] = {}
    """By category, the log of how much likelier than usual the reader is to open a card."""
    outlets: dict[str, float] = {}
    """In full reads; below zero after "less like this"."""
    listed: dict[str, float] = {}
    """The two lists that shape summaries: a strength up to 1 for a liked stem, and down to −1 otherwise."""
    seen: dict[int, bool] = {}

    def left(self, now: float) -> float:
        """The share of the evidence that has not faded since the reader last did anything."""
        return fading(now - self.time, HALF_LIFE_UNUSED)

    def trust(self, now: float) -> float:
        """How far summaries follow the lists: not at all after one read, and wholly after three."""
        return min(max(self.reads + self.dislikes - 1, 0) / 2, 1) * self.left(now)

    def maturity(self, now: float) -> Maturity:
        reads = self.reads * self.left(now)
        if reads >= SETTLED_FROM:
            return Maturity.SETTLED
        return Maturity.THIN if reads >= THIN_FROM else Maturity.NEW


def interests_of(
    profile: Profile, now: float, rarity: Rarity, themes: Themes, removed: Collection[str] = ()
) -> Interests:
    """All but the two lists, which ranking does not need."""
    lasting, lately, passed, disliked = profile.tallies
    old, new, skip, less = (tally.worth(now) for tally in profile.tallies)
    reads, skips = lasting.total * old, passed.total * skip

    def telling(weights: Mapping[str, float]) -> dict[str, float]:
        """Rarity counts twice: once for the reader's side of a match, and once for the article's."""
        return {
            stem: weight * rarity.get(stem, 1) ** 2
            for stem, weight in weights.items()
            if weight > 0 and stem not in removed
        }

    rate = (reads + USUAL_OPENS) / (skips + USUAL_SKIPS)
    liked = _mixed(lasting.keywords, old, lately.keywords, LATELY_COUNTS * new)
    categories = _mixed(lasting.categories, old, lately.categories, LATELY_COUNTS * new)
    all_categories = sum(categories.values())
    opened = {name: reads * weight / all_categories for name, weight in categories.items()}
    expected = _mixed(passed.categories, skip * rate, disliked.categories, less / 2)
    return Interests(
        time=now,
        reads=reads,
        skips=skips,
        dislikes=disliked.total * less,
        liked=heaviest(telling(liked), RANKED_KEYWORDS),
        passed=heaviest(
            telling(_mixed(passed.keywords, skip * rate, lasting.keywords, -old)), RANKED_KEYWORDS
        ),
        disliked=heaviest(
            telling(_mixed(disliked.keywords, less, lasting.keywords, -old / 2)), RANKED_KEYWORDS
        ),
        categories={name: weight / all_categories for name, weight in categories.items()},
        opening={
            name: math.log((opened.get(name, 0) + 2) / (expected.get(name, 0) + 2))
            for name in opened | expected
        },
        outlets=_mixed(lasting.outlets, old, disliked.outlets, -less / 3),
        placed_favourites=placed_favourites(profile, now, themes, removed),
        seen=profile.seen,
    )


def placed_favourites(profile: Profile, now: float, themes: Themes, removed: Collection[str]) -> Placed:
    favourites = [
        (worth, {stem: weight for stem, weight in each.keywords.items() if stem not in removed})
        for each in profile.best_favourites(now).values()
        if (worth := each.worth(now)) > NEGLIGIBLE
    ]
    return themes.placed(favourites)


def with_lists(interests: Interests) -> Interests:
    liked = _strengths(interests.liked, HALF_STRONG * (1 + LATELY_COUNTS / 2))
    listed = _mixed(liked, 1, _strengths(interests.passed, 2 * HALF_STRONG), -MOST_FROM_SKIPS)
    listed = _mixed(listed, 1, _strengths(interests.disliked, HALF_STRONG), -1)
    kept = {stem: max(strength, -1) for stem, strength in listed.items() if abs(strength) >= WEAKEST_LISTED}
    return msgspec.structs.replace(interests, listed=kept)


def _strengths(weights: Mapping[str, float], half_strong: float) -> dict[str, float]:
    """From 0 to 1. A word must be heavy in itself, and also beside the reader's heaviest."""
    top = dict(islice(weights.items(), LISTED_KEYWORDS))
    half = max(half_strong, max(top.values(), default=0) / 3)
    return {stem: weight**2 / (weight**2 + half**2) for stem, weight in top.items()}


def _mixed(
    one: Mapping[str, float], times: float, other: Mapping[str, float], other_times: float
) -> dict[str, float]:
    mixed = {key: weight * times for key, weight in one.items()} if times else {}
    if other_times:
        for key, weight in other.items():
            mixed[key] = mixed.get(key, 0) + weight * other_times
    return mixed
