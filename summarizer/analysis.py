"""Everything about a text that does not depend on its reader, worked out once."""

import sys
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import msgspec
import numpy as np

from summarizer.antecedents import antecedents_of
from summarizer.arrays import Floats, Integers, narrowed, pack, totals, unpack
from summarizer.errors import Refusal
from summarizer.features import Measures
from summarizer.flaws import Flaw, flaws_of
from summarizer.languages import detect_language, language_code
from summarizer.model import SENTENCE
from summarizer.parsing import ParsedText, parse
from summarizer.terms import content_words, stems_of

VERSION = 3
"""Raise this when `analyse`, the model or the stored form changes, so that stored analyses are redone."""
MOST_CHARACTERS = 2_000_000
START, END, KEYWORDS, WORDS, FLAW, ANTECEDENT = range(6)


@dataclass(frozen=True, eq=False)
class Analysis:
    """Held as a few small arrays. The lists and dictionaries are made when they are asked for."""

    title: str
    text: str
    language: str
    stems: list[str]
    word_lines: str
    terms: Integers
    """Each keyword of the text in turn, as an index into `stems`."""
    layout: Integers
    """A row for each sentence: START, END, how many KEYWORDS and WORDS, its FLAW, how far back its ANTECEDENT."""
    traits: Floats
    """A row for each sentence, with the features that `model.SENTENCE` weighs."""
    salience: Floats
    """For each stem, the chance that a person summarising the text would use it."""

    @property
    def rows(self) -> Integers:
        """For each of `terms`, the index of its sentence."""
        return np.repeat(np.arange(len(self.layout)), self.layout[:, KEYWORDS])

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return list(zip(self.layout[:, START].tolist(), self.layout[:, END].tolist(), strict=True))

    @cached_property
    def words(self) -> list[str]:
        """For each stem, a word of the text that people can be shown."""
        return self.word_lines.splitlines()

    @cached_property
    def sentence_terms(self) -> list[list[int]]:
        """For each sentence, its keywords in order, as indexes into `stems`."""
        terms, ends = self.terms.tolist(), np.cumsum(self.layout[:, KEYWORDS]).tolist()
        return [terms[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    @cached_property
    def counts(self) -> dict[str, int]:
        return Counter(dict(zip(self.stems, np.bincount(self.terms).tolist(), strict=True)))

    @cached_property
    def title_stems(self) -> list[str]:
        return stems_of(self.title, self.language)

    @cached_property
    def word_for(self) -> dict[str, str]:
        title_words = content_words(self.title, self.language)
        return dict(zip(self.title_stems + self.stems, title_words + self.words, strict=True))

    def dump(self) -> bytes:
        arrays = map(pack, (self.terms, self.layout, self.traits, self.salience))
        return msgspec.msgpack.encode((self.language, self.stems, self.word_lines, *arrays))

    @classmethod
    def load(cls, stored: bytes, text: str, title: str) -> "Analysis":
        language, stems, word_lines, *arrays = msgspec.msgpack.decode(stored)
        return cls(title, text, language, list(map(sys.intern, stems)), word_lines, *map(unpack, arrays))


def analyse(text: str, title: str = "", language: str | None = None) -> Analysis:
    if (size := len(text) + len(title)) > MOST_CHARACTERS:
        raise Refusal(f"The text has {size:,} characters, and at most {MOST_CHARACTERS:,} can be summarised.")
    language = language_code(language or "") or detect_language(f"{text}\n{title}")
    parsed = parse(text, language)
    flaws = flaws_of(parsed, title)
    antecedents = antecedents_of(parsed, flaws)
    measures = Measures(parsed, np.array(flaws) < Flaw.FRAGMENT)
    salience = measures.salience()
    features = measures.sentence_features(salience)
    starts, ends = np.reshape(parsed.spans, (-1, 2)).T
    layout = [starts, ends, totals(parsed.rows, None, len(flaws)), parsed.lengths, flaws, antecedents]
    return Analysis(
        title,
        text,
        language,
        parsed.stems,
        "\n".join(_shown_words(parsed)),
        narrowed(parsed.terms),
        narrowed(np.array(layout, np.intp).T),
        np.array([features[name] for name in SENTENCE], np.float16).T,
        salience.astype(np.float16),
    )


def _shown_words(parsed: ParsedText) -> list[str]:
    """Each stem's first spelling in small letters, or else its first: only names keep their capitals."""
    occurrences = list(zip(parsed.terms.tolist(), parsed.spellings, strict=True))[::-1]
    shown = dict(occurrences) | {term: word for term, word in occurrences if word.islower()}
    return [shown[term] for term in range(len(parsed.stems))]
