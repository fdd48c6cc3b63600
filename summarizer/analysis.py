"""Everything about a text that does not depend on its reader, worked out once."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import msgspec

from summarizer.languages import detect_language
from summarizer.sentences import sentence_spans
from summarizer.terms import content_words, stem_words, stems_of

VERSION = 2
"""Raise this when `analyse` or the stored form changes, so that stored analyses are redone."""


@dataclass(frozen=True, eq=False)
class Analysis:
    title: str
    text: str
    language: str
    spans: list[tuple[int, int]]
    stems: list[str]
    words: list[str]
    """For each stem, a word of the text that people can be shown."""
    sentence_terms: list[list[int]]
    """For each sentence, its keywords in order, as indexes into `stems`."""

    @cached_property
    def counts(self) -> dict[str, int]:
        return Counter(self.stems[term] for terms in self.sentence_terms for term in terms)

    @cached_property
    def title_stems(self) -> list[str]:
        return stems_of(self.title, self.language)

    @cached_property
    def word_for(self) -> dict[str, str]:
        title_words = content_words(self.title, self.language)
        return dict(zip(self.title_stems + self.stems, title_words + self.words, strict=True))

    def dump(self) -> bytes:
        return msgspec.msgpack.encode(
            (self.language, self.spans, self.stems, self.words, self.sentence_terms)
        )

    @classmethod
    def load(cls, stored: bytes, text: str, title: str) -> "Analysis":
        return cls(title, text, *msgspec.msgpack.decode(stored))


def analyse(text: str, title: str = "", language: str | None = None) -> Analysis:
    language = language or detect_language(text or title)
    spans = sentence_spans(text, language)
    index: dict[str, int] = {}
    shown: dict[str, str] = {}
    sentence_terms = []
    for start, end in spans:
        words = content_words(text[start:end], language)
        stems = stem_words(words, language)
        sentence_terms.append([index.setdefault(stem, len(index)) for stem in stems])
        for stem, word in zip(stems, words, strict=True):
            if stem not in shown or (word.islower() and not shown[stem].islower()):
                shown[stem] = word
    return Analysis(title, text, language, spans, list(index), list(shown.values()), sentence_terms)
