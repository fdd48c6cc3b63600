"""The little that grouping needs to remember of an article."""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from stories.grouping.particulars import Particulars, particulars_of
from summarizer.analysis import Analysis

TERM_BITS = 22
"""Terms are hashed, so that counting them takes a fixed table and no vocabulary."""
MOST_WORDS = 1500
MIXER = np.uint32(0x9E3779B1)

# Fitted on BASIL and ECB+; see docs/stories.md.
HEADLINE_WEIGHT = 4.0
OPENING_BONUS = 4.0
BONUS_HALVES_AT_WORD = 70
PAIRED_WORDS = 100
SATURATION = 0.55
NAME_WEIGHT = 1.3
NUMBER_WEIGHT = 1.5
PAIR_WEIGHT = 0.8


class Arrival(NamedTuple):
    analysis: Analysis
    outlet: str = ""
    published: float | None = None
    """A timestamp. An undated article is near in time to every other."""


@dataclass(frozen=True, slots=True, eq=False)
class Fingerprint:
    terms: NDArray[np.uint32]
    """Its distinct stems, and the pairs of them in its headline and opening."""
    weights: NDArray[np.float32]
    vocabulary: int
    """How many distinct stems its text has."""
    passages: NDArray[np.uint32]
    """A sample of its runs of three words, by which a copy is known."""
    particulars: Particulars
    language: str
    outlet: str
    published: float | None


def fingerprint(arrival: Arrival) -> Fingerprint:
    analysis = arrival.analysis
    salt = crc32(analysis.language.encode())
    index = dict(zip(analysis.stems, count()))
    headline = np.array([index.setdefault(stem, len(index)) for stem in analysis.title_stems], dtype=int)
    body = analysis.terms[:MOST_WORDS]
    hashes = np.array([crc32(stem.encode(), salt) for stem in index], dtype=np.uint32)
    kinds = np.ones(len(index))
    kinds[: len(analysis.words)] = [
        NAME_WEIGHT if word[0].isupper() else NUMBER_WEIGHT if word[0].isdigit() else 1
        for word in analysis.words
    ]

    places = 1 + OPENING_BONUS / (1 + np.arange(len(body)) / BONUS_HALVES_AT_WORD)
    headline_pairs, body_pairs = _pairs(hashes[headline]), _pairs(hashes[body])
    opening_pairs = body_pairs[:PAIRED_WORDS]
    mentions = np.concatenate([hashes[headline], headline_pairs, hashes[body], opening_pairs])
    prominence = np.concatenate(
        [np.full(len(headline) + len(headline_pairs), HEADLINE_WEIGHT), places, places[: len(opening_pairs)]]
    )
    terms, which = np.unique(mentions % (1 << TERM_BITS), return_inverse=True)
    kind = np.full(len(terms), PAIR_WEIGHT)
    kind[which[: len(headline)]] = kinds[headline]
    kind[which[len(headline) + len(headline_pairs) :][: len(body)]] = kinds[body]
    weights = np.bincount(which, prominence) ** SATURATION * kind

    runs = _pairs(body_pairs)
    return Fingerprint(
        terms=terms,
        weights=weights.astype(np.float32),
        vocabulary=len(analysis.stems),
        passages=np.unique(runs[runs < 1 << 31]),
        particulars=particulars_of(analysis),
        language=analysis.language,
        outlet=arrival.outlet,
        published=arrival.published,
    )


def _pairs(hashes: NDArray[np.uint32]) -> NDArray[np.uint32]:
    return hashes[:-1] * MIXER + hashes[1:]
