"""The categories and keyword lists that a new site starts with."""

import tomllib
from functools import cache
from importlib.resources import files

from categorizer.classifier import Classifier, KeywordLists
from summarizer.terms import stem_words

STARTER_CATEGORIES = (
    "world",
    "politics",
    "business",
    "technology",
    "science",
    "health",
    "sport",
    "entertainment",
    "crime",
    "environment",
    "lifestyle",
)
TIER_WEIGHTS = {"likely": 30, "strong": 60}


@cache
def _starter_words(language: str) -> dict[str, dict[str, int]]:
    listed = files("categorizer") / "starter_words" / f"{language}.toml"
    if not listed.is_file():
        return {name: {} for name in STARTER_CATEGORIES}
    return {
        name: {word: weight for tier, weight in TIER_WEIGHTS.items() for word in tiers[tier].split()}
        for name, tiers in tomllib.loads(listed.read_text(encoding="utf-8")).items()
    }


@cache
def starter_lists(language: str) -> KeywordLists:
    """Every starter category, with an empty list in a language that has no starter words."""
    return {
        name: dict(zip(stem_words(list(words), language), words.values(), strict=True))
        for name, words in _starter_words(language).items()
    }


@cache
def starter_classifier(language: str) -> Classifier:
    return Classifier(starter_lists(language))


@cache
def starter_glossary(language: str) -> dict[str, str]:
    """The word behind each stem of the starter lists. Where two share a stem, it is the heavier."""
    weighed = sorted(
        (weight, word) for listed in _starter_words(language).values() for word, weight in listed.items()
    )
    words = [word for _, word in weighed]
    return dict(zip(stem_words(words, language), words, strict=True))
