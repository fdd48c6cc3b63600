"""From words to keywords: stop words out, stems in."""

import re
import sys
import unicodedata
from collections.abc import Callable
from functools import lru_cache

import Stemmer

from summarizer.languages import stop_words
from summarizer.words import words_of

WORDS_REMEMBERED = 30_000
LONGEST_KEYWORD = 60
# In small letters, these are stop words.
ACRONYMS = {"US", "U.S.", "WHO", "UN", "U.N.", "EU", "AI"}
KOREAN_PARTICLE = re.compile("(?<=..)(?:에서는|에서|에게|으로|까지|부터|[은는이가을를의에와과도로])$")


def content_words(text: str, language: str) -> list[str]:
    return list(filter(keyword_finder(language), words_of(text)))


def stem_words(words: list[str], language: str) -> list[str]:
    """One stem for each word, also for a stop word."""
    keyword = keyword_finder(language)
    return [keyword(word) or word.lower() for word in words]


def stems_of(text: str, language: str) -> list[str]:
    return list(filter(None, map(keyword_finder(language), words_of(text))))


@lru_cache(maxsize=32)
def keyword_finder(language: str) -> Callable[[str], str]:
    """A function from a word to its stem, or to "" if it is no keyword."""
    stops, stem = stop_words(language), _stemmer(language)

    @lru_cache(maxsize=WORDS_REMEMBERED)
    def keyword(word: str) -> str:
        plain = unicodedata.normalize("NFKC", word).lower()
        if word in ACRONYMS:
            return plain.replace(".", "")
        if plain in stops or not 2 <= len(plain) <= LONGEST_KEYWORD or plain.endswith(("n't", "n’t")):
            return ""
        # One string for each stem, however many analyses a process keeps.
        return sys.intern(stem(plain.replace(".", "") if plain.endswith(".") else plain))

    return keyword


def _stemmer(language: str) -> Callable[[str], str]:
    if language == "ko":
        return lambda word: KOREAN_PARTICLE.sub("", word)
    try:
        Stemmer.Stemmer(language)
    except (KeyError, UnicodeError):
        return str
    # A stemmer must not be shared between threads, and one without a cache costs little to make.
    return lambda word: str(Stemmer.Stemmer(language, 0).stemWord(word))
