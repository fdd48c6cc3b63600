"""Where a text's sentences start and end: sentencex's answer, mended where news trips it up."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

import sentencex

from summarizer.datelines import after_dateline

Span = tuple[int, int]

DATELINES_WITHIN = 600
"""Characters from the top, which leaves room for a headline, a standfirst and a byline."""
LONGEST_QUOTATION = 420
LONGEST_PASSAGE = 10_000
WRAPPED_LINE = range(45, 101)
QUOTATION_MARKS = re.compile("[\"'“”‘’„«»‹›「」•()\\[\\]]")
OPENING_MARKS = {f" {mark}" for mark in "\"'“‘„«(["}
LINE = re.compile(r"\S[^\n]*")
BULLET = re.compile(r"[-*•▪·]\s|\d{1,2}\)\s|\d\.\s(?=\w+ \w+ \D)")
NORDIC = {"da", "fi", "is", "no", "sv"}
# Some sources put a space before the full stop that ends a caption or a heading.
SPACED_STOP = re.compile(r" \. (?<=[^\s.]...)(?=[^\s.a-z])")

DAYS = "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
MONTHS = "(?:Jan|Feb|March|April|May|June|July|Aug|Sept|Oct|Nov|Dec)"
TITLES = "Mrs?|Ms|Mme|Mlle|MM|Me|Mgr|Sra?|Dra?|Prof"
RANKS = "Spc|Pfc|Sgt|Cpl|Adm|Cmdr|Det|Supt|Insp|Gov|Rep|Sen|Rev|Ste?|Mt|Ft"
# Each is tried at the start of what sentencex takes for a new sentence, with "|" marking that place.
FALSE_BREAK = re.compile(
    rf"""
      \b[ap]\.m\.\s\|(?:{DAYS}|{MONTHS}|[A-Z]{{1,3}}T\b|Eastern|Central|Pacific|\()
    | (?:^|[\s(])(?:[A-Z]|{TITLES}|{RANKS})\.\s\|(?!(?:The|He|She|It|They|But|In|A|We|This)\b)\w
    | [.!?]["'”’»)]?\s?\|(?:[,;)]|[a-zà-ÿа-я]+\b)
    | (?:[\s.]|[A-Z]{{2}})\.\|(?:/|[A-Z]{{2,}}\b)  # .NET, ASP.NET, ./run
    """,
    re.VERBOSE,
)
# Most breaks are plainly none of those, which is quicker to see.
PLAIN_BREAK = re.compile(r"""(?=[A-Z"“«'‘])(?:(?<=[^A-Z\d.]{4}\.\s)|(?<=[^.]\s))""")
ORDINAL = re.compile(
    r"\b(?:[aiv]o?m|zu[mr]|beim|de[mnrs]|die|das|[sm]?eine?[mnrs]?|ihre?[mnrs]?|bis|und|ab|seit)\s\d{1,3}\.\s\|",
    re.IGNORECASE,
)


def sentence_spans(text: str, language: str) -> list[Span]:
    """In order, without the white space around them or a dateline before them."""
    spans: list[Span] = []
    for start, end in _passages(text):
        # In the Nordic press, a dash opens a quotation.
        if (bullet := BULLET.match(text, start, end)) and not (bullet[0][0] == "-" and language in NORDIC):
            start = bullet.end()
        if start < DATELINES_WITHIN:
            start = after_dateline(text, start, end)
        first = len(spans)
        for span in _sentences(text, start, end, language):
            if len(spans) > first and _is_false_break(text, spans[-1], span[0], language):
                spans[-1] = (spans[-1][0], span[1])
            else:
                spans.append(span)
    return spans


def _passages(text: str) -> Iterator[Span]:
    """Paragraphs, headings and list items. A line break inside wrapped text ends none of them."""
    start, end, previous = 0, 0, ""
    for line in LINE.finditer(text):
        if not previous or not _runs_on(previous, line[0], text.count("\n", end, line.start())):
            yield from _manageable(text, start, end)
            start = line.start()
        end, previous = line.end(), line[0].rstrip()
    yield from _manageable(text, start, end)


def _runs_on(line: str, following: str, breaks: int) -> bool:
    was_wrapped = len(line) in WRAPPED_LINE and len(following) < WRAPPED_LINE.stop
    if following[0].islower():
        return breaks == 1 or (was_wrapped and (line[-1].isalpha() or line[-1] == ","))
    return breaks == 1 and was_wrapped and not BULLET.match(following)


def _manageable(text: str, start: int, end: int) -> Iterator[Span]:
    """sentencex slows down on very long paragraphs, so those are broken, after a sentence if possible."""
    while end - start > LONGEST_PASSAGE:
        limit = start + LONGEST_PASSAGE
        stops = (text.rfind(mark, limit - LONGEST_PASSAGE // 2, limit) + 1 for mark in (". ", "。", " "))
        stop = next(filter(None, stops), limit)
        yield start, stop
        start = stop
    if start < end:
        yield start, end


def _sentences(text: str, start: int, end: int, language: str) -> Iterator[Span]:
    # Lone surrogates cannot be handed to sentencex; each becomes one "?", so offsets hold.
    passage = text[start:end].encode(errors="replace").decode().replace("\n", " ").replace("\r", " ")
    starts = _starts(passage, language)
    for low, high in pairwise([*starts, len(passage)]):
        if high - low > LONGEST_QUOTATION:
            # A quotation is kept whole, but a stray mark must not swallow the sentences after it.
            starts += [low + each for each in _starts(QUOTATION_MARKS.sub(" ", passage[low:high]), language)]
    # A mark that opens a quotation belongs to the sentence after it.
    starts = sorted({each - (passage[max(each - 2, 0) : each] in OPENING_MARKS) for each in starts})
    for low, high in pairwise([*starts, len(passage)]):
        piece = passage[low:high].rstrip()
        if piece:
            begin, finish = start + low + len(piece) - len(piece.lstrip()), start + low + len(piece)
            if begin < DATELINES_WITHIN and piece.find(")", 0, 60) > 0:
                begin = after_dateline(text, begin, finish)
            yield begin, finish


def _starts(passage: str, language: str) -> list[int]:
    starts = [0, *accumulate(map(len, sentencex.segment(language, passage)[:-1]))]
    if " . " in passage:
        return sorted({*starts, *(stop.end() for stop in SPACED_STOP.finditer(passage))})
    return starts


def _is_false_break(text: str, previous: Span, start: int, language: str) -> bool:
    if start - previous[0] > LONGEST_QUOTATION or PLAIN_BREAK.match(text, start):
        return False
    before, after = text[max(previous[0], start - 14) : start], text[start : start + 14]
    around = f"{before.replace('|', ' ')}|{after.replace('|', ' ')}"
    return bool(FALSE_BREAK.search(around) or (language == "de" and ORDINAL.search(around)))
