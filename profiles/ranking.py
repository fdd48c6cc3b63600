"""How much each candidate should interest a reader: a weighted sum of a few standardised signals."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import msgspec
import numpy as np

from profiles.candidates import Candidates
from profiles.choices import Choices
from profiles.groups import CATEGORY, Group, nearest_group, portrait
from profiles.interests import SETTLED_FROM, Interests
from profiles.matrix import Values
from profiles.popularity import Attention, Popularity
from profiles.tally import HOUR

__all__ = ["Candidates"]

WEIGHTS = {
    "keywords": 1.0,
    "passed": 0.5,
    "category": 0.6,
    "opening": 0.5,
    "outlet": 0.5,
    "group": 0.5,
    "seen": 0.5,
    "fresh": 0.8,
    "breadth": 0.6,
    "rate": 1.0,
    "opens": 0.4,
}
"""Where every site starts: keywords, categories, the news itself and other readers are trusted about equally."""
ORDERS = {"pinned": 3.0, "chosen": 1.5, "disliked": 3.0}
"""What the reader said outright. These are not standardised, and no refit weakens them."""
PERSONAL = frozenset({"keywords", "passed", "category", "opening", "outlet", "group", *ORDERS})

HALF_SURE_READS, HALF_SURE_SKIPS = 2, 30
NEWEST = 2 * HOUR
"""Added to every age, so that minutes do not matter."""


class Common(msgspec.Struct, frozen=True):
    """What the site has worked out from all its articles and readers."""

    rarity: dict[str, float] = {}
    attention: dict[int, Attention] = {}
    groups: list[Group] = []
    weights: dict[str, float] = {}


class Scores(NamedTuple):
    total: Values
    impersonal: Values
    parts: dict[str, Values]


def signals(
    candidates: Candidates,
    interests: Interests,
    choices: Choices,
    common: Common,
    popularity: Popularity,
    now: float,
) -> dict[str, Values]:
    """By the names in WEIGHTS and ORDERS. One that has nothing to say is left out."""
    age = np.maximum(now - candidates.published, 0).astype(np.float32)
    found = {
        "fresh": _standard(-np.log(age + NEWEST), 0.3),
        "breadth": _standard(np.log(candidates.voices), 0.5),
    }
    if common.attention:
        found |= {"rate": _standard(popularity.rate, 0.1), "opens": _standard(popularity.opens, 0.5)}
    return (
        found
        | _learned(candidates, interests, common, now)
        | _borrowed(candidates, interests, choices, common, now)
        | _ordered(candidates, choices)
    )


def scored(found: Mapping[str, Values], common: Common) -> Scores:
    weights = WEIGHTS | common.weights | ORDERS
    parts = {name: weights[name] * values for name, values in found.items()}
    nothing = np.zeros_like(parts["fresh"])
    impersonal = sum((part for name, part in parts.items() if name not in PERSONAL), nothing)
    return Scores(sum((parts[name] for name in parts if name in PERSONAL), impersonal), impersonal, parts)


def _learned(candidates: Candidates, interests: Interests, common: Common, now: float) -> dict[str, Values]:
    left, found = interests.left(now), {}
    reads, skips = interests.reads * left, interests.skips * left
    if interests.liked:
        likeness = _likeness(candidates, interests.liked, common)
        found["keywords"] = reads / (reads + HALF_SURE_READS) * _standard(likeness, 0.02)
    if interests.passed:
        likeness = _likeness(candidates, interests.passed, common)
        found["passed"] = -skips / (skips + HALF_SURE_SKIPS) * _standard(likeness, 0.02)
    if interests.disliked:
        found["disliked"] = -np.tanh(left * candidates.keywords.dot(_telling(interests.disliked, common)))
    if interests.categories:
        share = np.sqrt(candidates.categories.spread(interests.categories))
        found["category"] = reads / (reads + HALF_SURE_READS) * _standard(share, 0.1)
    if interests.opening:
        found["opening"] = left * _standard(candidates.categories.spread(interests.opening), 0.4)
    if interests.outlets and len(candidates.outlets.names) > 1:
        found["outlet"] = left * _outlet_lift(candidates, interests)
    if interests.seen:
        found["seen"] = np.zeros(len(candidates.items), np.float32)
        rows = candidates.row_of_article
        for article in interests.seen.keys() & rows.keys():
            found["seen"][rows[article]] = min(found["seen"][rows[article]], -1 - interests.seen[article])
    return found


def _borrowed(
    candidates: Candidates, interests: Interests, choices: Choices, common: Common, now: float
) -> dict[str, Values]:
    reads = interests.reads * interests.left(now)
    if not common.groups or reads >= SETTLED_FROM:
        return {}
    categories = interests.categories | dict.fromkeys(choices.categories, 1.0)
    if not (group := nearest_group(common.groups, portrait(interests.liked, categories))):
        return {}
    keywords = {
        stem: weight for stem, weight in group.items() if stem[0] != CATEGORY and stem not in choices.removed
    }
    sure = 1 if choices.categories else min(reads, 1)
    return {
        "group": sure * (1 - reads / SETTLED_FROM) * _standard(_likeness(candidates, keywords, common), 0.02)
    }


def _ordered(candidates: Candidates, choices: Choices) -> dict[str, Values]:
    found = {}
    if choices.pinned:
        wanted = candidates.about(phrase for phrase, liked in choices.pinned.items() if liked)
        unwanted = candidates.about(phrase for phrase, liked in choices.pinned.items() if not liked)
        found["pinned"] = wanted.astype(np.float32) - unwanted
    if choices.categories:
        found["chosen"] = candidates.categories.mask(*choices.categories).astype(np.float32)
    return found


def _telling(weights: Mapping[str, float], common: Common) -> dict[str, float]:
    rarity = common.rarity.get
    return {stem: weight * rarity(stem, 1) for stem, weight in weights.items()}


def _likeness(candidates: Candidates, weights: Mapping[str, float], common: Common) -> Values:
    """The root of the cosine, since a few near copies would otherwise flatten all other differences."""
    telling = _telling(weights, common)
    return np.sqrt(candidates.keywords.dot(telling) / (math.hypot(*telling.values()) or 1))


def _outlet_lift(candidates: Candidates, interests: Interests) -> Values:
    """Reads are set against how much an outlet publishes, or the busiest would be everyone's favourite."""
    outlets = candidates.outlets
    reads = np.array([interests.outlets.get(name, 0) for name in outlets.names], np.float32)
    expected = interests.reads * np.bincount(outlets.codes) / len(outlets.codes)
    lift: Values = np.tanh((reads - expected) / (expected + 4)).astype(np.float32)[outlets.codes]
    return lift


def _standard(values: Values, least_spread: float) -> Values:
    """In standard deviations. The floor keeps trifling differences trifling."""
    count = len(values) or 1
    centred = values - float(values.sum()) / count
    return centred / math.sqrt(float(centred @ centred) / count + least_spread**2)
