"""Which sentences are no part of the report, or cannot stand in a summary."""

import re
from enum import IntEnum

from summarizer.parsing import ParsedText
from summarizer.terms import stems_of


class Flaw(IntEnum):
    """From the mildest to the worst, which is the order of resort when a text has no sound sentence."""

    NONE = 0
    ORPHAN = 1
    HALF_QUOTATION = 2
    FRAGMENT = 3
    HEADLINE = 4
    CAPTION = 5
    CREDIT = 6
    PROMOTION = 7


FEWEST_WORDS = 5
ENDING = re.compile(r"(?<!\.\.)(?<!\. \.)[.!?。！？؟۔।։።][\s\"'”’“»«」』)\]]*$")
UNPUNCTUATED_LANGUAGES = {"th", "lo"}
DOUBLE_MARK = re.compile("[\"“”„«»「」]|``|''")
SINGLE_MARK = re.compile("'(?<!'')(?!')|[‘’]")
LONGEST_QUOTATION = 6
"""In sentences."""

# Searching every sentence for every pattern is slow, so each has cues: words without which it cannot match.
FURNITURE = {
    Flaw.CAPTION: (
        "pictured photo photos photograph image images picture foto bild left right centre center above below file"
        " caption credit getty shown seen illustration screenshot",
        r"""\((?:pictured|file|(?:far\ |top\ |second\ )?(?:left|right|cent(?:re|er)|above|below)[),])
        | ^pictured | \bpictured\ (?:here|above|below|left|right) | ,\ (?:left|right|cent(?:er|re)|pictured),
        | (?:^|[(|/])\s?(?:\w+\ )?(?:photo(?:graph)?|image|picture|foto|bild|credit|illustration|screenshot)s?
          \s?(?:[:/]|by\b|via\b|credit|caption|courtesy|copyright|source)
        | getty\ images | \bfile\ (?:photo|picture|image) | ^in\ this\ .{0,40}(?:photo|image)
        | \b(?:shown|seen)\ (?:here|above|below)\b | ^(?:an?|this)\ (?:\w+\ )?(?:image|photo)\ .{0,40}\bshows\b""",
    ),
    Flaw.CREDIT: (
        "by contributed reporting published updated editor copyright reserved opinions views article story",
        r"""^by\s(?-i:(?:[A-Z][\w.'’-]*,?\s?|and\s|for\s|in\s){2,9})\W*$ | contributed\ (?:to\ this|reporting)
        | ^\(?(?:additional\ )?(?:reporting|writing|editing|written|edited)\ by
        | ^\W?(?:last\ |first\ )?(?:published|updated)\b.{0,12}\d | ^\W?editor['’]?s['’]?\ note
        | ^copyright\b | rights\ reserved | \b(?:opinions|views)\ (?:expressed|are\ (?:mine|my))
        | ^\W?(?:this|a\ version\ of\ this|the)\ (?:article|story)\ .{0,30}
          (?:appeared|published|updated|corrected|amended)""",
    ),
    Flaw.PROMOTION: (
        "sign subscribe subscriber newsletter newsletters click follow read watch see related cookies javascript"
        " download share advertisement affiliate commission sponsored compensated http https www email scroll"
        " lesen abonnieren lire abonnez lee suscríbete leia leggi lees les läs læs",
        r"""^\W?(?:please\ )?(?:sign\ up|subscribe|click|scroll\ down|download\ (?:our|the)|share\ (?:this|your)
          | follow\ (?:us|him|her|me|our|@|.{0,40}\ on\ (?:twitter|x|facebook|instagram))
          | (?:read|watch|see)(?:\ (?:more|also|next|the\ full|how|why)\b|:) | watch\ .*» | related\s?(?:\w+\s?)?:
          | advertisement | e-?mail\ (?:us|him|her|me)
          | lesen\ sie | abonnieren | [àa]\ lire\ aussi | lire\ aussi | abonnez | lee\ también | suscríbete
          | leia\ (?:também|mais) | leggi\ anche | lees\ ook | l[eäæ]s\ (?:også|också|mer))
        | \bclick\ here | \b(?:our|my|this)\ (?:[\w-]+\ ){0,3}newsletter | \b(?:we|site)\ uses?\ cookies
        | enable\ javascript | affiliate\ links? | \bwe\ (?:may\ )?(?:earn|receive)\ .{0,20}commission
        | \b(?:post|shop|article)\ (?:is|was|has\ been)\ (?:sponsored|compensated) | already\ a\ subscriber
        | https?:// | \bwww\.""",
    ),
}
PATTERNS = {flaw: re.compile(pattern, re.I | re.X) for flaw, (_, pattern) in FURNITURE.items()}
FLAW_BY_CUE = {
    spelling: flaw
    for flaw, (cues, _) in FURNITURE.items()
    for cue in cues.split()
    for spelling in (cue, cue.capitalize(), cue.upper())
    if spelling != "by"
}


def flaws_of(parsed: ParsedText, title: str) -> list[Flaw]:
    headline = stems_of(title, parsed.language)
    halves = _half_quotations(parsed.sentences)
    return [
        _furniture(sentence, words)
        or _shape(sentence, length, parsed.language, headline if number < 4 else [])
        or (Flaw.HALF_QUOTATION if number in halves else Flaw.NONE)
        for number, (sentence, words, length) in enumerate(
            zip(parsed.sentences, parsed.words, parsed.lengths.tolist(), strict=True)
        )
    ]


def _furniture(sentence: str, words: list[str]) -> Flaw:
    suspected = {FLAW_BY_CUE[cue] for cue in FLAW_BY_CUE.keys() & words}
    return max((flaw for flaw in suspected if PATTERNS[flaw].search(sentence)), default=Flaw.NONE)


def _shape(sentence: str, length: int, language: str, headline: list[str]) -> Flaw:
    if headline and length <= 3 * len(headline) and stems_of(sentence, language) == headline:
        return Flaw.HEADLINE
    finished = language in UNPUNCTUATED_LANGUAGES or ENDING.search(sentence[-8:])
    started = not sentence[:3].islower() and sentence[0] not in ",;:.)|"
    is_prose = length >= FEWEST_WORDS and " | " not in sentence and not sentence.isupper()
    return Flaw.NONE if finished and started and is_prose else Flaw.FRAGMENT


def _half_quotations(sentences: list[str]) -> set[int]:
    """Sentences that open a quotation without closing it, or the reverse, and those between two such."""
    halves: set[int] = set()
    opened = -LONGEST_QUOTATION
    for number, sentence in enumerate(sentences):
        closes, opens = _unmatched_marks(sentence)
        if closes or opens or sentence.count("(") != sentence.count(")"):
            halves.add(number)
            if closes and number - opened < LONGEST_QUOTATION:
                halves.update(range(opened, number))
            opened = number if opens else -LONGEST_QUOTATION
    return halves


def _unmatched_marks(sentence: str) -> tuple[bool, bool]:
    """Whether it closes a quotation that began before it, and whether it leaves one open."""
    marks = list(DOUBLE_MARK.finditer(sentence))
    if len(marks) % 2:
        last = marks[-1]
        opens = last[0] in ("«", "「", "``") or sentence[last.end() : last.end() + 1].isalnum()
        return not opens, opens
    depth, closes = 0, False
    for mark in SINGLE_MARK.finditer(sentence):
        before = sentence[max(mark.start() - 2, 0) : mark.start()].rjust(2)
        after = sentence[mark.end() : mark.end() + 1]
        if before[1] in " (":
            depth += after.isalpha()
        elif not after.isalnum():
            # With nothing open, a mark straight after a word is a possessive: the workers' pay.
            closes |= not depth and before[1] in ".,!?" and before[0].islower()
            depth = max(depth - 1, 0)
    return closes, depth > 0
