"""Everything about a text that does not depend on its reader, worked out once."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import msgspec
import numpy as np

from summarizer.antecedents import antecedents_of
from summarizer.arrays import Floats, Integers, narrowed, pack, unpack
from summarizer.errors import Refusal
from summarizer.features import Measures
from summarizer.flaws import Flaw, flaws_of
from summarizer.languages import detect_language, language_code
from summarizer.model import SENTENCE
from summarizer.parsing import ParsedText, shown_words
from summarizer.terms import content_words, stems_of

VERSION = 7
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
    find_words: Callable[[], list[str]]
    terms: Integers
    """Each keyword of the text in turn, as an index into `stems`."""
    layout: Integers
    """A row for each sentence: START, END, its number of KEYWORDS and WORDS, FLAW, and ANTECEDENT."""
    traits: Floats
    """A row for each sentence, with the features that `model.SENTENCE` weighs."""
    salience: Floats
    """For each stem, the chance that a person summarising the text would use it."""

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return list(zip(self.layout[:, START].tolist(), self.layout[:, END].tolist(), strict=True))

    @cached_property
    def words(self) -> list[str]:
        """For each stem, a word of the text that people can be shown."""
        return self.find_words()

    @cached_property
    def sentence_terms(self) -> list[list[int]]:
        """For each sentence, its keywords in order, as indexes into `stems`."""
        terms, ends = self.terms.tolist(), np.cumsum(self.layout[:, KEYWORDS]).tolist()
        return [terms[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    @cached_property
    def counts(self) -> dict[str, int]:
        return dict(zip(self.stems, np.bincount(self.terms).tolist(), strict=True))

    @cached_property
    def title_stems(self) -> list[str]:
        return stems_of(self.title, self.language)

    @cached_property
    def word_for(self) -> dict[str, str]:
        title_words = content_words(self.title, self.language)
        return dict(zip(self.title_stems + self.stems, title_words + self.words, strict=True))

    def dump(self) -> bytes:
        arrays = map(pack, (self.terms, self.layout, self.traits, self.salience))
        return msgspec.msgpack.encode((self.language, self.stems, "\n".join(self.words), *arrays))

    @classmethod
    def load(cls, stored: bytes, text: str, title: str) -> Analysis:
        language, stems, word_lines, *arrays = msgspec.msgpack.decode(stored)
        return cls(
            title, text, language, list(map(sys.intern, stems)), word_lines.splitlines, *map(unpack, arrays)
        )


def analyse(text: str, title: str = "", language: str | None = None) -> Analysis:
    if (size := len(text) + len(title)) > MOST_CHARACTERS:
        raise Refusal(f"The text has {size:,} characters, and at most {MOST_CHARACTERS:,} can be summarised.")
    language = language_code(language or "") or detect_language(text if len(text) > len(title) else title)
    parsed = ParsedText(text, language)
    flaws = flaws_of(parsed, title)
    antecedents = antecedents_of(parsed, flaws)
    measures = Measures(parsed, np.fromiter(flaws, np.intp) < Flaw.FRAGMENT.value)
    salience = measures.salience()
    features = measures.sentence_features(salience)
    starts, ends = [start for start, _ in parsed.spans], [end for _, end in parsed.spans]
    keywords = np.bincount(parsed.rows, minlength=len(flaws))
    layout = np.array([starts, ends, keywords, parsed.lengths, list(map(int, flaws)), antecedents], np.intp).T
    return Analysis(
        title,
        text,
        language,
        parsed.stems,
        partial(shown_words, parsed.spellings, parsed.spelling_terms),
        narrowed(parsed.terms, len(parsed.stems) - 1),
        narrowed(layout, int(layout.max(initial=0))),
        np.array([features[name] for name in SENTENCE], np.float16).T,
        salience.astype(np.float16),
    )
