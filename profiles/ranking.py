"""How much each candidate should interest a reader: a weighted sum of a few standardised signals."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import msgspec
import numpy as np

from profiles.candidates import Candidates
from profiles.choices import Choices
from profiles.groups import CATEGORY, Group, nearest_group, portrait
from profiles.interests import SETTLED_FROM, Interests
from profiles.matrix import Values
from profiles.moves import Move
from profiles.popularity import Attention, popularity_of
from profiles.tally import DAY, HOUR
from profiles.themes import Themes

PERSONAL = {
    "keywords": 0.5,
    "alike": 1.7,
    "passed": 0.2,
    "category": 0.8,
    "opening": 0.7,
    "outlet": 0.6,
    "group": 0.5,
}
IMPERSONAL = {"fresh": 1.3, "breaking": 0.1, "breadth": 0.7, "rate": 2.3, "rate_now": 0.2, "opens_now": 0.1}
WEIGHTS = PERSONAL | IMPERSONAL | {"seen": 0.4}
"""Where every site starts. Keywords, categories, the news itself and other readers get about equal trust."""
ORDERS = {"pinned": 4.0, "chosen": 2.5, "disliked": 3.0}
"""What the reader said outright. These are not standardised, and no refit weakens them."""

HALF_SURE_READS, HALF_SURE_SKIPS = 2, 30
SKIPS_A_READ = 3
BREAKING = 3 * HOUR

Signals = Iterator[tuple[str, Values]]


class Common(msgspec.Struct, frozen=True):
    """What the site has worked out from all its articles and readers."""

    rarity: dict[str, float] = {}
    themes: Themes = Themes()
    attention: dict[int, Attention] = {}
    groups: list[Group] = []
    moves: list[Move] = []
    weights: dict[str, float] = {}


class Scores(NamedTuple):
    total: Values
    impersonal: Values
    """What is left without the reader's interests."""
    parts: dict[str, Values]


class Field:
    """Some candidates at one time, with all about them that is the same for every reader."""

    def __init__(self, candidates: Candidates, common: Common, now: float) -> None:
        self.candidates, self.common, self.now = candidates, common, now
        self.places = common.themes.place(candidates.keywords).T.copy() if common.themes.rows else None
        """A column for each candidate."""
        age = np.maximum(now - candidates.published, 0).astype(np.float32)
        self.shared = {
            "fresh": _standard(-np.log(age + 3 * DAY), 0.22),
            "breaking": _standard(np.exp2(-age / BREAKING), 0.25),
            "breadth": _standard(np.log(candidates.voices), 0.5),
        }
        if common.attention:
            rate, rate_now, opens_now = popularity_of(candidates, common.attention, now)
            self.shared["rate"] = _standard(rate, 0.35)
            self.shared["rate_now"] = _standard(rate_now, 0.25)
            self.shared["opens_now"] = _standard(opens_now, 0.5)

    def signals(self, interests: Interests, choices: Choices) -> dict[str, Values]:
        """By the names in WEIGHTS and ORDERS. One that has nothing to say is left out."""
        view = _View(self, interests, choices, interests.left(self.now))
        return dict((*self.shared.items(), *view.subjects(), *view.habits(), *view.group(), *view.orders()))

    def scores(self, interests: Interests, choices: Choices) -> Scores:
        weights = WEIGHTS | self.common.weights | ORDERS
        parts = {name: weights[name] * values for name, values in self.signals(interests, choices).items()}
        personal, impersonal = np.zeros((2, len(self.candidates.items)), np.float32)
        for name, part in parts.items():
            total = personal if name in PERSONAL or name in ORDERS else impersonal
            total += part
        return Scores(personal + impersonal, impersonal, parts)


@dataclass(frozen=True)
class _View:
    """One reader's signals. Each is scaled down by how little evidence there is for it."""

    field: Field
    interests: Interests
    choices: Choices
    left: float

    @property
    def sure(self) -> float:
        reads = self.interests.reads * self.left
        return reads / (reads + HALF_SURE_READS)

    def subjects(self) -> Signals:
        interests, places = self.interests, self.field.places
        if interests.liked:
            keywords = self.sure * self._likeness(interests.liked)
            yield "keywords", keywords
            if places is None:  # until a site has themes, shared words are the only sign of a shared subject
                yield "alike", 0.5 * keywords
        if interests.passed:
            skips = interests.skips * self.left
            yield "passed", -skips / (skips + HALF_SURE_SKIPS) * self._likeness(interests.passed)
        if (amounts := interests.placed_favourites.amounts) and places is not None:
            cosines = interests.placed_favourites.places @ places
            # Squared, so that being very like one favourite beats being vaguely like all.
            np.square(np.maximum(cosines, 0, out=cosines), out=cosines)
            shares: Values = np.divide(amounts, math.hypot(*amounts), dtype=np.float32)
            yield "alike", self.sure * _standard(shares.dot(cosines), 0.2)

    def habits(self) -> Signals:
        interests, candidates = self.interests, self.field.candidates
        if interests.categories:
            share = np.sqrt(candidates.categories.spread(interests.categories))
            # A share also reflects what was on offer, so it gives way as skips reveal the rate of opening.
            needed = 1 - interests.skips / (interests.skips + SKIPS_A_READ * interests.reads + 1)
            yield "category", needed * self.sure * _standard(share, 0.25)
        if interests.opening:
            yield "opening", self.left * _standard(candidates.categories.spread(interests.opening), 0.5)
        if interests.outlets and len(candidates.outlets.names) > 1:
            # Set against how much an outlet publishes, or the busiest would be everyone's favourite.
            expected = interests.reads * candidates.outlets.shares
            reads = candidates.outlets.spread(interests.outlets)
            yield "outlet", self.left * np.tanh((reads - expected) / (expected + 4))
        if interests.seen:
            seen = np.zeros(len(candidates.items), np.float32)
            seen[candidates.rows_of(interests.seen)] = -1
            seen[candidates.rows_of(compress(interests.seen, interests.seen.values()))] = -2
            yield "seen", seen

    def group(self) -> Signals:
        """It has less say as the reader's own profile grows, and none once that is settled."""
        interests, choices, groups = self.interests, self.choices, self.field.common.groups
        reads = interests.reads * self.left
        if not groups or reads >= SETTLED_FROM:
            return
        categories = interests.categories | dict.fromkeys(choices.categories, 1.0)
        if group := nearest_group(groups, portrait(interests.liked, categories)):
            usable = (stem for stem in group if stem[0] != CATEGORY and stem not in choices.removed)
            say = (1 if choices.categories else min(reads, 1)) * (1 - reads / SETTLED_FROM)
            yield "group", say * self._likeness({stem: group[stem] for stem in usable})

    def orders(self) -> Signals:
        candidates, pinned = self.field.candidates, self.choices.pinned
        if self.interests.disliked:
            yield "disliked", -np.tanh(self.left * candidates.keywords.dot(self.interests.disliked))
        if pinned:
            wanted = candidates.about(phrase for phrase, liked in pinned.items() if liked)
            unwanted = candidates.about(phrase for phrase, liked in pinned.items() if not liked)
            yield "pinned", wanted.astype(np.float32) - unwanted
        if self.choices.categories:
            yield "chosen", candidates.categories.mask(*self.choices.categories).astype(np.float32)

    def _likeness(self, weights: Mapping[str, float]) -> Values:
        """The root of the cosine, since a few near copies would otherwise flatten all other differences."""
        cosines = self.field.candidates.keywords.dot(weights) / (math.hypot(*weights.values()) or 1)
        return _standard(np.sqrt(cosines), 0.08)


def _standard(values: Values, least_spread: float) -> Values:
    """In standard deviations. The floor keeps trifling differences trifling."""
    count = len(values) or 1
    centred = values - float(values.sum()) / count
    return centred / math.sqrt(float(centred @ centred) / count + least_spread**2)
