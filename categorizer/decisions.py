"""What editors decide about keywords. Decisions lie over the learned lists, so they outlast retraining."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from categorizer.classifier import HEAVIEST
from summarizer.errors import Refusal
from summarizer.terms import content_words, stem_words

LONGEST_WORD = 60
MOST_DECISIONS = 5000


class Ruling(StrEnum):
    APPROVED = "approved"
    REWEIGHTED = "reweighted"
    ADDED = "added"
    BANNED = "banned"


class Keyword(NamedTuple):
    category: int
    language: str
    stem: str


class Decision(NamedTuple):
    ruling: Ruling
    weight: int
    """0 for a ban."""
    word: str


Proposal = Mapping[Keyword, Decision | None]
"""Decisions not yet saved. None hands a keyword back to the categorizer."""


def decided(keywords: Mapping[str, int], decisions: Mapping[str, Decision]) -> dict[str, int]:
    weights = dict(keywords)
    for stem, decision in decisions.items():
        weights[stem] = decision.weight
        if not decision.weight:
            del weights[stem]
    return weights


def check_proposal(proposal: Proposal) -> None:
    if len(proposal) > MOST_DECISIONS:
        raise Refusal(
            f"One change can cover {MOST_DECISIONS:,} keywords, not {len(proposal):,}. Make it in parts."
        )
    for keyword, decision in proposal.items():
        checked_language(keyword.language)
        for word in (keyword.stem, decision.word if decision else keyword.stem):
            if not (0 < len(word) <= LONGEST_WORD and word.isprintable()):
                raise Refusal(f"A keyword is a word of at most {LONGEST_WORD} characters.")
        if decision and (decision.ruling, decision.weight) != (Ruling.BANNED, 0):
            checked_weight(decision.weight)


def checked_language(code: str) -> str:
    if not re.fullmatch("[a-z]{2,3}", code):
        raise Refusal(f"“{code}” is not a language code, such as en or de.")
    return code


def stem_of_keyword(word: str, language: str) -> str:
    if len(word) > LONGEST_WORD:
        raise Refusal(f"A keyword has at most {LONGEST_WORD} characters.")
    if not word.strip():
        raise Refusal("The keyword is missing.")
    found = content_words(word, language)
    if len(found) > 1 or len(word.split()) > 1:
        raise Refusal(f"“{word}” is several words, and a keyword is one. Add each by itself.")
    if not found or not word.isprintable():
        raise Refusal(f"“{word}” cannot be a keyword: it is too short, too common or not a word.")
    return stem_words(found, language)[0]


def checked_weight(weight: int | None) -> int:
    if not weight or abs(weight) > HEAVIEST:
        raise Refusal(
            f"A weight is a whole number from 1 to {HEAVIEST}, or from −1 to −{HEAVIEST} to speak against "
            "the category. To take a keyword off a list, ban it."
        )
    return weight
