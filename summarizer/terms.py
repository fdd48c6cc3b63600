"""From words to keywords: stop words out, stems in."""

import re

import Stemmer

from summarizer.languages import stop_words

WORD = re.compile(r"[^\W_]{2,}")


def content_words(text: str, language: str) -> list[str]:
    stops = stop_words(language)
    return [word for word in WORD.findall(text) if word.lower() not in stops]


def stem_words(words: list[str], language: str) -> list[str]:
    lowered = [word.lower() for word in words]
    try:
        return list(Stemmer.Stemmer(language).stemWords(lowered))
    except KeyError:
        return lowered


def stems_of(text: str, language: str) -> list[str]:
    return stem_words(content_words(text, language), language)
