"""From words to keywords: stop words out, stems in."""

import re
import sys
import threading
import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial

import Stemmer

from summarizer.languages import stop_words
from summarizer.words import words_of

WORDS_REMEMBERED = 60_000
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
    return _Keywords(language).__getitem__


class _Keywords(dict[str, str]):
    """Remembers its answers. As a plain dictionary, it is twice as quick to ask as `lru_cache`."""

    def __init__(self, language: str) -> None:
        self.stops, self.stem = stop_words(language), _stemmer(language)
        self.stemming = threading.Lock()

    def __missing__(self, word: str) -> str:
        if len(word) > LONGEST_KEYWORD:
            return ""
        if len(self) >= WORDS_REMEMBERED:
            self.clear()
        plain = unicodedata.normalize("NFKC", word).lower().strip("_")
        if word in ACRONYMS:
            keyword = plain.replace(".", "")
        elif plain in self.stops or len(plain) < 2 or plain.endswith(("n't", "n’t")):
            keyword = ""
        else:
            with self.stemming:
                keyword = self.stem(plain.replace(".", "") if plain[-1] == "." else plain)
        # One string for each stem, however many analyses a process keeps.
        self[word] = keyword = sys.intern(keyword)
        return keyword


def _stemmer(language: str) -> Callable[[str], str]:
    if language == "ko":
        return partial(KOREAN_PARTICLE.sub, "")
    try:
        stem: Callable[[str], str] = Stemmer.Stemmer(language, maxCacheSize=0).stemWord
    except KeyError, UnicodeError:
        return str
    return stem
