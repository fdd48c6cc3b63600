"""Which English words WordNet relates as synonyms, as a kind of thing, or as a part of a whole."""

import io
import threading
import warnings
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from summarizer.errors import Refusal

DEBIAN_FOLDER = Path("/usr/share/wordnet")
LEXICOGRAPHER_FILES = 45
COMMONEST_SENSES = 2

# NLTK's reader seeks in files that all threads share.
_reading = threading.Lock()


class EnglishWordNet(WordNetCorpusReader):  # type: ignore[misc]
    """Does without two files that Debian leaves out: neither bears on the links between words."""

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{number} file{number} 0\n" for number in range(LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        """Would read index.sense, to match translations to this version."""


@cache
def wordnet() -> EnglishWordNet:
    with warnings.catch_warnings(action="ignore"):  # that there are no translations
        return EnglishWordNet(_folder(), None)


def _folder() -> Any:
    if (DEBIAN_FOLDER / "data.noun").is_file():
        # NLTK reads only from the folders on its path.
        nltk.data.path.append(str(DEBIAN_FOLDER))
        return str(DEBIAN_FOLDER)
    try:
        return nltk.data.find("corpora/wordnet/")
    except LookupError as error:
        raise Refusal(
            "The method “csis” needs WordNet: run “apt install wordnet-base” "
            "or “python -m nltk.downloader wordnet”."
        ) from error


@lru_cache(maxsize=20_000)
def _senses(word: str) -> tuple[frozenset[str], frozenset[str]]:
    """The word's common senses; and those with their hypernyms and meronyms."""
    senses = [sense for part in "nva" for sense in wordnet().synsets(word, part)[:COMMONEST_SENSES]]
    linked = [
        other
        for sense in senses
        for other in sense.hypernyms()
        + sense.instance_hypernyms()
        + sense.part_meronyms()
        + sense.member_meronyms()
        + sense.substance_meronyms()
    ]
    return frozenset(sense.name() for sense in senses), frozenset(sense.name() for sense in senses + linked)


def related_pairs(words: Sequence[str]) -> set[tuple[int, int]]:
    """The indexes of every two related words, both ways round."""
    with _reading:
        wordnet()
        senses = [_senses(word.lower()) for word in words]
    meaning: dict[str, list[int]] = {}
    for index, (own, _) in enumerate(senses):
        for sense in own:
            meaning.setdefault(sense, []).append(index)
    return {
        pair
        for one, (_, reached) in enumerate(senses)
        for sense in reached
        for other in meaning.get(sense, [])
        if other != one
        for pair in ((one, other), (other, one))
    }
