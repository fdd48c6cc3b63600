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
    QUESTION = 2
    HALF_QUOTATION = 3
    FRAGMENT = 4
    HEADLINE = 5
    TABLE = 6
    CAPTION = 7
    CREDIT = 8
    PROMOTION = 9


FEWEST_WORDS = 5
HEADLINE_WITHIN = 4
CLOSING_MARKS = " \xa0\"'”’“»«」』)]"
STOPS = tuple(".!?。！？؟۔।։።")
UNPUNCTUATED_LANGUAGES = {"th", "lo"}
NO_BEGINNING = re.compile(r"[a-zà-ÿа-я]+\b|[,;:.)]")
FURNITURE = {Flaw.CAPTION: CAPTIONS, Flaw.CREDIT: CREDITS, Flaw.PROMOTION: PROMOTIONS}
SIGNS = [(flaw, sign) for flaw, signs in FURNITURE.items() for sign in signs]
CUES = frozenset(cue for _, sign in SIGNS for cue in sign.cues)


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
    for row, cue in parsed.uses_of(CUES):
        for flaw, sign in SIGNS:
            if cue in sign.cues and flaw > flaws[row] and sign.is_in(sentences[row]):
                flaws[row] = flaw
    return flaws


def _shape(sentence: str, length: int, punctuated: bool) -> Flaw:
    if "|" in sentence and sentence.count("|") > 1:
        return Flaw.TABLE
    bare = sentence.rstrip(CLOSING_MARKS)
    finished = not punctuated or (bare.endswith(STOPS) and not bare.endswith(("..", ". .")))
    is_prose = length >= FEWEST_WORDS and not sentence.isupper() and not NO_BEGINNING.match(sentence)
    if not finished or not is_prose:
        return Flaw.FRAGMENT
    # Mostly a subheading or an interviewer's turn. A quoted question does not end in the mark itself.
    return Flaw.QUESTION if sentence.endswith(("?", "？", "؟")) else Flaw.NONE
