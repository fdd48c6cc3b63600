"""A text cut into sentences, words and keywords: the raw material of an analysis."""

from dataclasses import dataclass
from itertools import chain, compress

import numpy as np

from summarizer.arrays import Integers
from summarizer.sentences import Span, sentence_spans
from summarizer.terms import keyword_finder
from summarizer.words import word_count, words_of


@dataclass(frozen=True, slots=True)
class ParsedText:
    text: str
    language: str
    spans: list[Span]
    sentences: list[str]
    words: list[list[str]]
    """Each sentence's words, stop words included."""
    word_rows: Integers
    """For each word of the text in turn, the index of its sentence."""
    lengths: Integers
    """Each sentence's length, as a budget in words counts it."""
    stems: list[str]
    """The distinct keywords, in order of first appearance."""
    # The rest have one entry for each time that a keyword occurs.
    spellings: list[str]
    terms: Integers
    """Its index in `stems`."""
    rows: Integers
    """The index of its sentence."""
    places: Integers
    """Its index among all the text's words."""


def parse(text: str, language: str) -> ParsedText:
    spans = sentence_spans(text, language)
    sentences = [text[start:end] for start, end in spans]
    words = list(map(words_of, sentences))
    running = list(chain.from_iterable(words))
    keywords = list(map(keyword_finder(language), running))
    index = {stem: term for term, stem in enumerate(dict.fromkeys(["", *keywords]), start=-1)}
    terms = np.fromiter(map(index.__getitem__, keywords), np.intp, len(keywords))
    places = np.flatnonzero(terms >= 0)
    rows = np.repeat(np.arange(len(words)), np.fromiter(map(len, words), np.intp))
    lengths = np.fromiter(map(word_count, sentences), np.intp)
    stems, spellings = list(index)[1:], list(compress(running, keywords))
    return ParsedText(
        text,
        language,
        spans,
        sentences,
        words,
        rows,
        lengths,
        stems,
        spellings,
        terms[places],
        rows[places],
        places,
    )
