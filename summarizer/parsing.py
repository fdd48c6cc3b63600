"""A text cut into sentences, words and keywords: the raw material of an analysis."""

from collections.abc import Set
from itertools import chain

import numpy as np

from summarizer.arrays import Integers, marks, numbered
from summarizer.sentences import sentence_spans
from summarizer.terms import keyword_finder
from summarizer.words import word_count, word_finder


class ParsedText:
    """Words are numbered, so that what is true of a spelling is worked out once however often it occurs."""

    def __init__(self, text: str, language: str) -> None:
        self.language = language
        self.spans = sentence_spans(text, language)
        self.sentences = [text[start:end] for start, end in self.spans]
        self.lengths = np.fromiter(map(word_count, self.sentences), np.intp)
        """Each sentence's length, as a budget in words counts it."""

        by_sentence = list(map(word_finder(text), self.sentences))
        self._number_of: dict[str, int] = {}
        self.words = numbered(list(chain.from_iterable(by_sentence)), self._number_of)
        self.spellings = list(self._number_of)
        """The distinct words, stop words included. `words` is the text as indexes into them."""
        self.word_rows = np.arange(len(by_sentence)).repeat(np.fromiter(map(len, by_sentence), np.intp))
        """For each word of the text, the index of its sentence."""

        # A stop word's stem is "", which comes first and so becomes −1.
        term_of = {"": 0}
        self.spelling_terms = numbered(list(map(keyword_finder(language), self.spellings)), term_of) - 1
        """For each spelling, its index in `stems`, or −1 for a stop word."""
        self.stems = list(term_of)[1:]
        terms = self.spelling_terms[self.words]
        self.places = (terms >= 0).nonzero()[0]
        """For each use of a keyword, its index in `words`."""
        self.terms, self.rows = terms[self.places], self.word_rows[self.places]
        """For each use of a keyword, its index in `stems` and that of its sentence."""

    def uses_of(self, spellings: Set[str]) -> set[tuple[int, str]]:
        """Which sentences have which of these words."""
        if not (present := self._number_of.keys() & spellings):
            return set()
        wanted = marks(list(map(self._number_of.__getitem__, present)), len(self.spellings))
        places = wanted[self.words].nonzero()[0]
        words = map(self.spellings.__getitem__, self.words[places].tolist())
        return set(zip(self.word_rows[places].tolist(), words, strict=True))


def shown_words(spellings: list[str], terms: Integers) -> list[str]:
    """Each stem's first spelling in small letters, or else its first: only names keep their capitals."""
    shown: dict[int, str] = {}
    for term, spelling in zip(terms.tolist(), spellings, strict=True):
        if term >= 0 and (term not in shown or (spelling.islower() and not shown[term].islower())):
            shown[term] = spelling
    return list(shown.values())
