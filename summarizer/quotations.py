"""Which sentences hold only part of a quotation."""

import re

LONGEST_QUOTATION = 6
"""In sentences."""
# Everything but an apostrophe inside a word.
MARK = re.compile(r"""["“”„«»「」'‘’`](?:(?<=`)`|(?<=')'|(?<!['’`])|(?<!\w.)|(?!\w))""")
CLITIC = re.compile(r"(?:s|re|ve|ll|d|m|em|n)\b")
SINGLE = ("'", "‘", "’", "`")
ONLY_OPENING = ("«", "「", "``")


def half_quotations(sentences: list[str]) -> set[int]:
    """Those that open a quotation or a bracket without closing it, or the reverse, and those in between."""
    halves: set[int] = set()
    opened = -LONGEST_QUOTATION
    for number, sentence in enumerate(sentences):
        marks = list(MARK.finditer(sentence))
        closes, opens = _unmatched(sentence, marks) if marks else (False, False)
        if closes or opens or ("(" in sentence) != (")" in sentence):
            halves.add(number)
            if closes and number - opened < LONGEST_QUOTATION:
                halves.update(range(opened, number))
            opened = number if opens else -LONGEST_QUOTATION
    return halves


def _unmatched(sentence: str, marks: list[re.Match[str]]) -> tuple[bool, bool]:
    """Whether it closes a quotation that began before it, and whether it leaves one open."""
    double = [mark for mark in marks if mark[0] not in SINGLE]
    if len(double) % 2:
        last = double[-1]
        opens = last[0] in ONLY_OPENING or sentence[last.end() : last.end() + 1].isalnum()
        return not opens, opens
    depth, closes = 0, False
    for mark in marks:
        if mark[0] in SINGLE:
            before = sentence[max(mark.start() - 2, 0) : mark.start()].rjust(2)
            after = sentence[mark.end() : mark.end() + 2]
            if before[1] in " (":
                # Not "the '90s", nor the detached "'s" of tokenised text.
                depth += after[:1].isalpha() and not CLITIC.match(sentence, mark.end())
            else:
                # With nothing open, a mark straight after a word is a possessive: the workers' pay.
                closes |= not depth and before[1] in ".,!?" and before[0].islower()
                depth = max(depth - 1, 0)
    return closes, depth > 0
