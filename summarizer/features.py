"""What can be measured about a keyword or a sentence without knowing the reader. `model.json` weighs it."""

import math
import re
from collections.abc import Callable, Sequence

import numpy as np

from summarizer.arrays import Flags, Floats, Integers, distinct_pairs, marks, totals
from summarizer.model import KEYWORD
from summarizer.parsing import ParsedText

Features = dict[str, Floats | Integers | Flags]

QUOTATION = re.compile(r"""["“„«「'‘`](?:(?<=["“„«「`])|(?<!\S.)\w)""")
OPENING_QUOTATION = re.compile(r"""["“„«»「'‘`–-]""")
ARTICLE = re.compile("(?:The|An?) ")
VAGUE_OPENING = re.compile(r"(?:It|There)\b")
PERSONAL = frozenset(["I", "we", "We", "you", "You", "my", "My", "our", "Our", "your", "me", "us"])


class Measures:
    """`in_report` is false for the headings, captions and bylines, which do not count towards position."""

    def __init__(self, parsed: ParsedText, in_report: Flags) -> None:
        self.parsed = parsed
        self.height, self.width = len(parsed.spans), len(parsed.stems)
        self.position = np.add.accumulate(in_report, dtype=float) - in_report
        # Stems are numbered in order of appearance, so each new one raises the running maximum.
        self.first_use = np.maximum.accumulate(parsed.terms).searchsorted(np.arange(self.width))
        self.capitalised = _each(str.istitle, parsed.spellings)[parsed.words[parsed.places]]
        self.place_in_sentence = (
            parsed.places - parsed.word_rows.searchsorted(np.arange(self.height))[parsed.rows]
        )

    def keyword_features(self) -> Features:
        parsed, terms, rows = self.parsed, self.parsed.terms, self.parsed.rows
        uses = totals(terms, None, self.width)

        def mean(values: Floats | Integers | Flags) -> Floats:
            return totals(terms, values, self.width) / uses

        in_rows, in_columns = distinct_pairs(rows, terms, self.width)
        spread = np.log(totals(in_columns, None, self.width))
        company = totals(in_rows, spread[in_columns], self.height) / (totals(in_rows, None, self.height) + 3)
        position, ones = self.position, np.ones(self.width)
        return {
            "constant": ones,
            "text length": ones * math.log1p(len(terms)),
            "sentences with it": spread,
            "early uses": np.log(totals(terms, (3 / (3 + position))[rows], self.width)),
            "uses in the opening": np.log1p(totals(terms, (position < 4)[rows], self.width)),
            "first use": self.first_use / max(len(terms), 1),
            "later uses": (mean(rows) - rows[self.first_use]) / max(self.height, 1),
            "repeated name": mean(self.capitalised) * spread,
            "number": _each(str.isdigit, parsed.stems),
            "quoted": mean(_each(QUOTATION.search, parsed.sentences)[rows]),
            "among frequent keywords": mean(company[rows]),
            "in long sentences": mean(np.log(parsed.lengths)[rows]),
            "late in its sentences": mean(np.log1p(self.place_in_sentence)),
        }

    def salience(self) -> Floats:
        features = self.keyword_features()
        table = np.concatenate(list(features.values())).reshape(len(features), self.width)
        log_odds: Floats = np.array([KEYWORD[name] for name in features]).dot(table)
        return 1.0 / (1.0 + np.exp(-log_odds))

    def sentence_features(self, salience: Floats) -> Features:
        """Named as an explanation shows them."""
        parsed, sentences, height = self.parsed, self.parsed.sentences, self.height
        stopped = (parsed.spelling_terms[parsed.words] < 0).nonzero()[0]
        rows, stop_words = distinct_pairs(parsed.word_rows[stopped], parsed.words[stopped], len(parsed.words))
        usage = totals(stop_words, None, 0)[stop_words] / max(height, 1)
        characters = list(map(len, sentences))
        # In the text's own average words, as these are longer in some languages.
        word_length = (sum(characters) + 1) / (sum(parsed.lengths.tolist()) + 1)
        return {
            "one more sentence": np.ones(height),
            "words": parsed.lengths / 20,
            "characters": np.array(characters, float) / (word_length * 20),
            "introduces keywords": totals(parsed.rows[self.first_use], salience, height),
            "function words": totals(rows, None, height) / 5,
            "everyday function words": totals(rows, usage * (1 - usage), height),
            "opens with a quotation": _each(OPENING_QUOTATION.match, sentences),
            "opens with an article": _each(ARTICLE.match, sentences),
            "opens vaguely": _each(VAGUE_OPENING.match, sentences),
            "speaks of I, we or you": marks([row for row, _ in parsed.uses_of(PERSONAL)], height),
            "has an aside": _each(_has_an_aside, sentences),
            "surname without introduction": marks(self._rows_with_bare_surnames(), height),
        }

    def _rows_with_bare_surnames(self) -> Integers:
        """Where "Lee" stands alone, after a sentence other than the opening one said who "Dr Ann Lee" is."""
        parsed, capitalised = self.parsed, self.capitalised
        joined = np.zeros(len(capitalised) + 1, bool)
        joined[1:-1] = capitalised[1:] & capitalised[:-1] & (parsed.places[1:] == parsed.places[:-1] + 1)
        joined[:-1] &= self.place_in_sentence > 0
        follows, precedes = joined[:-1], joined[1:]
        introduced_in = parsed.rows[self.first_use]
        is_surname = (follows & ~precedes)[self.first_use] & (self.position[introduced_in] > 0)
        bare = capitalised & ~follows & ~precedes & is_surname[parsed.terms]
        return parsed.rows.compress(bare & (parsed.rows != introduced_in[parsed.terms]))


def _has_an_aside(sentence: str) -> bool:
    return "(" in sentence or ":" in sentence or "—" in sentence or "--" in sentence


def _each(test: Callable[[str], object], items: Sequence[str]) -> Flags:
    return np.fromiter(map(test, items), bool, len(items))
