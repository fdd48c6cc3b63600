"""What can be measured about a keyword or a sentence without knowing the reader. `model.json` weighs it."""

import re
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import TypeVar

import numpy as np

from summarizer.arrays import Flags, Floats, Integers, distinct_pairs, totals
from summarizer.model import KEYWORD
from summarizer.parsing import ParsedText

Item = TypeVar("Item")
Features = dict[str, Floats | Integers | Flags]

QUOTATION = re.compile(r"""["“„«「]|(?<!\S)['‘]\w|^[-–] """)
ARTICLE = re.compile("(?:The|An?) ")
VAGUE_OPENING = re.compile(r"(?:It|There)\b")
ASIDE = re.compile(r"[(—:]|--")
FIRST_OR_SECOND_PERSON = frozenset(
    ["I", "we", "We", "you", "You", "my", "My", "our", "Our", "your", "me", "us"]
)


class Measures:
    """`in_report` is false for the headings, captions and bylines, which do not count towards position."""

    def __init__(self, parsed: ParsedText, in_report: Flags) -> None:
        self.parsed = parsed
        self.height, self.width = len(parsed.spans), len(parsed.stems)
        self.position = np.cumsum(in_report) - in_report
        self.quoted = _each(QUOTATION.search, parsed.sentences)
        # Stems are numbered in order of appearance, so each new one raises the running maximum.
        self.first_use = np.searchsorted(np.maximum.accumulate(parsed.terms), np.arange(self.width))

        running = list(map(str.lower, chain.from_iterable(parsed.words)))
        numbers = dict(zip(dict.fromkeys(running), count()))
        self.word_numbers = np.fromiter(map(numbers.__getitem__, running), np.intp, len(running))
        _, pair, times = np.unique(
            self.word_numbers[:-1] * len(numbers) + self.word_numbers[1:],
            return_inverse=True,
            return_counts=True,
        )
        self.pair_counts = times[pair]
        """For each word but the last, how often the text has it with the word after it."""

    def keyword_features(self) -> Features:
        parsed, terms, rows = self.parsed, self.parsed.terms, self.parsed.rows
        uses = totals(terms, None, self.width)

        def mean(values: Floats | Integers | Flags) -> Floats:
            return totals(terms, values, self.width) / uses

        in_rows, in_columns = distinct_pairs(rows, terms, self.width)
        spread = np.log(totals(in_columns, None, self.width))
        company = totals(in_rows, spread[in_columns], self.height) / (totals(in_rows, None, self.height) + 3)
        position = self.position[rows]
        repeated = np.concatenate(([False], self.pair_counts > 1, [False]))
        return {
            "constant": np.ones(self.width),
            "text length": np.full(self.width, np.log1p(len(terms))),
            "sentences with it": spread,
            "early uses": np.log(totals(terms, 3 / (3 + position), self.width)),
            "uses in the opening": np.log1p(totals(terms, position < 4, self.width)),
            "first use": self.first_use / max(len(terms), 1),
            "later uses": (mean(rows) - rows[self.first_use]) / max(self.height, 1),
            "repeated name": mean(_each(str.istitle, parsed.spellings)) * spread,
            "number": _each(str.isdigit, parsed.stems),
            "quoted": mean(self.quoted[rows]),
            "in a repeated phrase": mean(repeated[parsed.places] | repeated[parsed.places + 1]),
            "among frequent keywords": mean(company[rows]),
            "in long sentences": mean(np.log(parsed.lengths[rows])),
            "late in its sentences": mean(np.log1p(parsed.places - np.searchsorted(parsed.word_rows, rows))),
        }

    def salience(self) -> Floats:
        features = self.keyword_features()
        log_odds = np.array([KEYWORD[name] for name in features]) @ np.array(list(features.values()), float)
        return np.asarray(1 / (1 + np.exp(-log_odds)))

    def sentence_features(self, salience: Floats) -> Features:
        """Named as an explanation shows them."""
        parsed, sentences, height = self.parsed, self.parsed.sentences, self.height
        is_function_word = np.ones(len(self.word_numbers), bool)
        is_function_word[parsed.places] = False
        rows, function_words = distinct_pairs(
            parsed.word_rows[is_function_word], self.word_numbers[is_function_word], len(is_function_word)
        )
        usage = totals(function_words, None, 0)[function_words] / max(height, 1)
        return {
            "one more sentence": np.ones(height),
            "words": parsed.lengths / 20,
            "characters": np.fromiter(map(len, sentences), float, height) / 100,
            "position": np.log1p(self.position),
            "introduces keywords": totals(parsed.rows[self.first_use], salience, height),
            "function words": totals(rows, None, height) / 5,
            "everyday function words": totals(rows, usage * (1 - usage), height),
            "opens with a quotation": _each(QUOTATION.match, sentences),
            "opens with an article": _each(ARTICLE.match, sentences),
            "opens vaguely": _each(VAGUE_OPENING.match, sentences),
            "speaks of I, we or you": ~_each(FIRST_OR_SECOND_PERSON.isdisjoint, parsed.words),
            "has an aside": _each(ASIDE.search, sentences),
            "asks a question": np.array(["?" in sentence for sentence in sentences], bool),
        }


def _each(test: Callable[[Item], object], items: Sequence[Item]) -> Flags:
    return np.fromiter(map(test, items), bool, len(items))
