"""ROUGE: the words that a summary shares with reference summaries, pooled over the references."""

import re
from collections import Counter
from collections.abc import Sequence

from summarizer.evaluation.overlap import Overlap
from summarizer.terms import stem_words

Tokens = Sequence[str]

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
TOKEN = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")


def tokens(text: str, language: str = "en") -> list[str]:
    """Stems, stop words included. In Chinese and Japanese each character counts as a word."""
    return stem_words(TOKEN.findall(text), language)


def ngrams(words: Tokens, n: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(words[start:] for start in range(n)), strict=False))


def rouge_n(summary: Tokens, references: Sequence[Tokens], n: int) -> Overlap:
    given, expected = ngrams(summary, n), [ngrams(reference, n) for reference in references]
    shared = sum((given & one).total() for one in expected)
    return Overlap.of(shared, given.total() * len(expected), sum(one.total() for one in expected))


def rouge_l(summary: Tokens, references: Sequence[Tokens]) -> Overlap:
    shared = sum(longest_common_subsequence(summary, reference) for reference in references)
    return Overlap.of(shared, len(summary) * len(references), sum(map(len, references)))


def longest_common_subsequence(one: Tokens, other: Tokens) -> int:
    """Its length. A row of the usual table is one integer, with a 0 bit wherever the row steps up."""
    places: dict[str, int] = {}
    for place, word in enumerate(one):
        places[word] = places.get(word, 0) | 1 << place
    row = full = (1 << len(one)) - 1
    for word in other:
        matches = row & places.get(word, 0)
        row = ((row + matches) | (row - matches)) & full
    return len(one) - row.bit_count()
