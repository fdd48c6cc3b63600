"""A text cut into sentences, words and keywords: the raw material of an analysis."""

from collections import defaultdict
from itertools import chain, count

import numpy as np

from summarizer.arrays import Flags, Integers
from summarizer.sentences import sentence_spans
from summarizer.terms import keyword_finder
from summarizer.words import word_count, words_of


class ParsedText:
    """Words are numbered, so that what is true of a spelling is worked out once however often it occurs."""

    def __init__(self, text: str, language: str) -> None:
        self.language = language
        self.spans = sentence_spans(text, language)
        self.sentences = [text[start:end] for start, end in self.spans]
        self.lengths = np.fromiter(map(word_count, self.sentences), np.intp)
        """Each sentence's length, as a budget in words counts it."""

        self.by_sentence = by_sentence = list(map(words_of, self.sentences))
        running = list(chain.from_iterable(by_sentence))
        self.spellings, self.words = _numbered(running)
        """The distinct words, stop words included; and each word of the text as an index into them."""
        self.word_rows = np.arange(len(by_sentence)).repeat(np.fromiter(map(len, by_sentence), np.intp))
        """For each word of the text, the index of its sentence."""

        # A stop word's stem is "", which comes first and so becomes term −1.
        stems, numbers = _numbered(["", *map(keyword_finder(language), self.spellings)])
        self.stems, self.spelling_terms = stems[1:], numbers[1:] - 1
        terms = self.spelling_terms[self.words]
        self.places = (terms >= 0).nonzero()[0]
        """For each use of a keyword, its index in `words`."""
        self.terms, self.rows = terms[self.places], self.word_rows[self.places]
        """For each use of a keyword, its index in `stems` and that of its sentence."""

    def rows_with(self, spellings: frozenset[str]) -> Flags:
        """Whether each sentence has one of these words."""
        return ~np.fromiter(map(spellings.isdisjoint, self.by_sentence), bool, len(self.spans))


def shown_words(spellings: list[str], terms: Integers) -> list[str]:
    """Each stem's first spelling in small letters, or else its first: only names keep their capitals."""
    shown: dict[int, str] = {}
    for term, spelling in zip(terms.tolist(), spellings, strict=True):
        if term >= 0 and (term not in shown or (spelling.islower() and not shown[term].islower())):
            shown[term] = spelling
    return list(shown.values())


def _numbered(items: list[str]) -> tuple[list[str], Integers]:
    """The distinct items in order of first appearance, and each item's index among them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    numbered = np.fromiter(map(numbers.__getitem__, items), np.intp, len(items))
    return list(numbers), numbered
