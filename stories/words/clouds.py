"""Word clouds: the words that are likelier in some articles than in the archive."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stories.words.background import Background
from summarizer.analysis import Analysis

SIZES = 5
COLOURS = 6
OWN_WORD = 2.5
"""A word is one outlet's when it uses it this many times as often as any other does."""


class CloudWord(NamedTuple):
    word: str
    size: int
    """From 1 to SIZES."""
    outlet: str = ""
    """Empty for a word that outlets share."""
    colour: int = 0
    """The outlet's, from 1 to COLOURS."""
    language: str = ""
    """Of a trend."""


class Cloud(NamedTuple):
    words: list[CloudWord]
    """In alphabetical order."""
    outlets: dict[str, int]
    """The colour of each outlet that has words of its own."""


def story_cloud(
    documents: Sequence[Analysis], outlets: Sequence[str], background: Background, count: int = 40
) -> Cloud:
    """`outlets` names the publisher of each document."""
    usage: dict[str, Counter[str]] = defaultdict(Counter)
    total: Counter[str] = Counter()
    for document, outlet in zip(documents, outlets, strict=True):
        usage[outlet].update(document.counts)
        total.update(document.counts)
    weights = {
        stem: math.sqrt(times) * background.rarity(stem)
        for stem, times in total.items()
        if times > 1 and is_showable(stem)
    }
    sizes = size_steps(weights, count)
    lengths = {outlet: counts.total() or 1 for outlet, counts in usage.items()}
    owners = {
        stem: _owner({outlet: counts[stem] / lengths[outlet] for outlet, counts in usage.items()})
        for stem in sizes
    }
    coloured = dict(Counter(filter(None, owners.values())).most_common(COLOURS))
    colours = {outlet: colour for colour, outlet in enumerate(filter(coloured.get, usage), start=1)}
    words = [
        CloudWord(_word_for(stem, documents), size, owners[stem], colours.get(owners[stem], 0))
        for stem, size in sizes.items()
    ]
    return Cloud(alphabetical(words), colours)


def size_steps(weights: Mapping[str, float], count: int) -> dict[str, int]:
    """The heaviest stems, sized by rank: a few large ones and many small."""
    heaviest = heapq.nlargest(count, weights, key=weights.__getitem__)
    return {stem: SIZES - int(SIZES * (rank / len(heaviest)) ** 0.6) for rank, stem in enumerate(heaviest)}


def alphabetical(words: Sequence[CloudWord]) -> list[CloudWord]:
    return sorted(words, key=lambda each: each.word.casefold())


def is_showable(stem: str) -> bool:
    return not stem[0].isdigit() and (len(stem) > 2 or not stem.isascii())


def _owner(rates: Mapping[str, float]) -> str:
    if len(rates) < 2:
        return ""
    first, second = heapq.nlargest(2, rates, key=rates.__getitem__)
    return first if rates[first] >= OWN_WORD * rates[second] else ""


def _word_for(stem: str, documents: Sequence[Analysis]) -> str:
    return max(documents, key=lambda document: document.counts.get(stem, 0)).word_for[stem]
