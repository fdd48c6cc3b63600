"""What a reader types. There is no syntax to get wrong: whatever is not understood is a word."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stories.search.tokens import PROMINENT, words_of
from summarizer.languages import stop_words
from summarizer.terms import stem_words

LONGEST_QUERY = 300
TERM = re.compile(r"""(-?)(?:["“„«]([^"“”»]*)["“”»]|(\S+))""")

Term = frozenset[tuple[str, ...]]
"""Runs of tokens, of which an article needs any one."""


class Query(NamedTuple):
    required: tuple[Term, ...]
    excluded: tuple[Term, ...]
    text: str
    """The words that are sought, as typed."""

    def prominent(self) -> Query:
        """The same, but the words must be in the headline or the opening."""
        marked = (
            frozenset(tuple(PROMINENT + token for token in run) for run in term) for term in self.required
        )
        return self._replace(required=tuple(marked))


def parse_query(typed: str, languages: Sequence[str]) -> Query:
    """Words, "a phrase", -without, OR, AND and NOT. `languages` are the archive's, its main one first."""
    required: list[list[str]] = []
    excluded, quoted, operator = [], set(), ""
    for minus, phrase, word in TERM.findall(typed[:LONGEST_QUERY]):
        if word in ("OR", "AND", "NOT") and required:
            operator = word
        elif words_of(text := phrase or word):
            if minus or operator == "NOT":
                excluded.append([text])
            elif operator == "OR":
                required[-1].append(text)
            else:
                required.append([text])
            quoted.add(phrase)
            operator = ""

    def is_filler(texts: list[str]) -> bool:
        # Capitals tell US from us, and WHO from who.
        word = texts[0]
        plain = len(texts) == 1 and word not in quoted and not (word.isupper() and len(word) > 1)
        return plain and word.lower() in stop_words(languages[0])

    required = [texts for texts in required if not is_filler(texts)] or required
    return Query(
        tuple(dict.fromkeys(_term(texts, languages) for texts in required)),
        tuple(dict.fromkeys(_term(texts, languages) for texts in excluded)),
        " ".join(text for texts in required for text in texts),
    )


def _term(texts: Iterable[str], languages: Sequence[str]) -> Term:
    runs = [words_of(text) for text in texts]
    stemmed = (stem_words(run, language) for run in runs for language in languages)
    return frozenset(map(tuple, [*runs, *stemmed]))
