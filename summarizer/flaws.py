"""Which sentences are no part of the report, or cannot stand in a summary."""

import re
from enum import IntEnum

from summarizer.furniture import CAPTIONS, CREDITS, PROMOTIONS
from summarizer.parsing import ParsedText
from summarizer.quotations import half_quotations
from summarizer.terms import stems_of


class Flaw(IntEnum):
    """From the mildest to the worst, which is the order of resort when a text has no sound sentence."""

    NONE = 0
    ORPHAN = 1
    HALF_QUOTATION = 2
    FRAGMENT = 3
    HEADLINE = 4
    TABLE = 5
    CAPTION = 6
    CREDIT = 7
    PROMOTION = 8


FEWEST_WORDS = 5
HEADLINE_WITHIN = 4
CLOSING_MARKS = " \xa0\"'”’“»«」』)]"
STOPS = tuple(".!?。！？؟۔।։።")
UNPUNCTUATED_LANGUAGES = {"th", "lo"}
NO_BEGINNING = re.compile(r"[a-zà-ÿа-я]+\b|[,;:.)]")
FURNITURE = {Flaw.CAPTION: CAPTIONS, Flaw.CREDIT: CREDITS, Flaw.PROMOTION: PROMOTIONS}
CUES = frozenset[str]().union(*(kind.cues for kind in FURNITURE.values()))


def flaws_of(parsed: ParsedText, title: str) -> list[Flaw]:
    """Each sentence's worst flaw, short of being an orphan: see `antecedents`."""
    sentences, punctuated = parsed.sentences, parsed.language not in UNPUNCTUATED_LANGUAGES
    flaws = [
        _shape(sentence, length, punctuated)
        for sentence, length in zip(sentences, parsed.lengths.tolist(), strict=True)
    ]
    for row in half_quotations(sentences):
        flaws[row] = flaws[row] or Flaw.HALF_QUOTATION
    if headline := stems_of(title, parsed.language):
        for row, sentence in enumerate(sentences[:HEADLINE_WITHIN]):
            if len(sentence) < len(title) + 10 and stems_of(sentence, parsed.language) == headline:
                flaws[row] = Flaw.HEADLINE
    for row in parsed.rows_with(CUES).nonzero()[0].tolist():
        for flaw, kind in FURNITURE.items():
            if kind.includes(sentences[row], parsed.by_sentence[row]):
                flaws[row] = max(flaws[row], flaw)
    return flaws


def _shape(sentence: str, length: int, punctuated: bool) -> Flaw:
    if "|" in sentence and sentence.count("|") > 1:
        return Flaw.TABLE
    bare = sentence.rstrip(CLOSING_MARKS)
    finished = not punctuated or (bare.endswith(STOPS) and not bare.endswith(("..", ". .")))
    is_prose = length >= FEWEST_WORDS and not sentence.isupper() and not NO_BEGINNING.match(sentence)
    return Flaw.NONE if finished and is_prose else Flaw.FRAGMENT
