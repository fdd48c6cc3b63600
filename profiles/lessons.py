"""What a reader can do with an article, and how much each thing teaches."""

import math
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from summarizer.errors import Refusal


class Signal(StrEnum):
    READ = "read"
    SKIP = "skip"
    VISIT = "visit"
    SAVE = "save"
    MORE = "more"
    LESS = "less"


OPENINGS = (Signal.READ, Signal.VISIT)
AGAINST = (Signal.SKIP, Signal.LESS)
STRENGTH = {Signal.SKIP: 1, Signal.VISIT: 0.7, Signal.SAVE: 1.5, Signal.MORE: 3, Signal.LESS: 3}
"""In full reads. Skips are tallied apart, where they count only against the reader's own rate of opening."""

UNMEASURED_READ = 0.7
GLANCE = 3
"""Seconds in which nothing can be read: the click was a slip, or the headline misled."""
LONGEST_DWELL = 600
CHARACTERS_A_SECOND = 20
QUICKEST_READ, SLOWEST_READ = 40, 100
"""Seconds. Few people read a long article to its last line."""


class Deed(NamedTuple):
    time: float
    dwell: float | None = None
    scroll: float | None = None


Deeds = Mapping[Signal, Deed]
"""All that one reader has done with one article."""
Lessons = Mapping[tuple[Signal, float], float]
"""How much each deed teaches, by its signal and time."""


def with_deed(deeds: Deeds, signal: Signal, deed: Deed) -> Deeds:
    """A repeat is not another deed: it can only lengthen the first, or overrule the opposite verdict."""
    if deed.dwell is not None and not 0 <= deed.dwell < math.inf:
        raise Refusal("Dwell is a number of seconds, from 0 up.")
    if deed.scroll is not None and not 0 <= deed.scroll <= 100:
        raise Refusal("Scroll is a percentage, from 0 to 100.")
    if signal == Signal.SKIP and deeds:
        return deeds
    first = deeds.get(signal, deed)
    overrules = signal in (Signal.MORE, Signal.LESS) and verdict(deeds) != signal
    dwell, scroll = _greater(first.dwell, deed.dwell), _greater(first.scroll, deed.scroll)
    merged = Deed(deed.time if overrules else first.time, dwell and min(dwell, LONGEST_DWELL), scroll)
    return {**deeds, signal: merged}


def verdict(deeds: Deeds) -> Signal | None:
    """The later of "more like this" and "less like this"."""
    given = [signal for signal in (Signal.LESS, Signal.MORE) if signal in deeds]
    return max(given, key=lambda signal: deeds[signal].time, default=None)


def lessons(deeds: Deeds, length: int) -> Lessons:
    """Any change to a profile, an undo included, is the difference of two such answers."""
    if verdict(deeds) == Signal.LESS:
        counted = [Signal.LESS]
    else:
        counted = [signal for signal in deeds if signal not in AGAINST] or list(deeds)
    return {
        (signal, deeds[signal].time): STRENGTH.get(signal) or read_strength(deeds[signal], length)
        for signal in counted
    }


def read_strength(read: Deed, length: int) -> float:
    """From 0 for a glance to 1 for the whole text."""
    depth = 1 if read.scroll is None else 0.75 + read.scroll / 400
    if read.dwell is None:
        return UNMEASURED_READ * depth
    needed = min(max(length / CHARACTERS_A_SECOND, QUICKEST_READ), SLOWEST_READ)
    share = min(max(read.dwell - GLANCE, 0) / (needed - GLANCE), 1)
    return share * (2 - share) * depth


def _greater(one: float | None, other: float | None) -> float | None:
    return other if one is None else max(one, other or 0)
