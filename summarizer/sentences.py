"""Where a text's sentences start and end: sentencex's answer, mended where news trips it up."""

import re
from collections.abc import Iterator

import sentencex

from summarizer.datelines import after_dateline

Span = tuple[int, int]

DATELINES_WITHIN = 600
"""Characters from the top, which leaves room for a headline, a standfirst and a byline."""
LONGEST_QUOTATION = 420
LONGEST_PASSAGE = 10_000
SHORTEST_WRAPPED_LINE = 45
QUOTATION_MARKS = re.compile("[\"'“”‘’„«»‹›「」•()\\[\\]]")
LINE = re.compile(r"\S[^\n]*")
BULLET = re.compile(r"[-*•▪·]\s|\d{1,2}\)\s|\d\.\s(?=\w+ \w+ \D)")
NORDIC = {"da", "fi", "is", "no", "sv"}
# Some sources put a space before the full stop that ends a caption or a heading.
SPACED_STOP = re.compile(r"(?<=[^\s.] \.) (?=[^\s.a-z])")

DAYS = "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
MONTHS = "(?:Jan|Feb|March|April|May|June|July|Aug|Sept|Oct|Nov|Dec)"
TITLES = "Mme|Mlle|MM|Me|Mgr|Sra?|Dra?|Prof|Spc|Pfc|Sgt|Cpl|Adm|Cmdr|Det|Supt|Insp|Gov|Rep|Sen|Rev|Ste?|Mt|Ft"
# Each is tried at the start of what sentencex takes for a new sentence, with "|" marking that place.
FALSE_BREAK = re.compile(
    rf"""
      \b[ap]\.m\.\s\|(?:{DAYS}|{MONTHS}|[A-Z]{{1,3}}T\b|Eastern|Central|Pacific|\()
    | (?:^|[\s(])(?:[A-Z]|{TITLES})\.\s\|(?!(?:The|He|She|It|They|But|In|A|We|This)\b)\w
    | [.!?]["'”’»)]?\s?\|(?:[,;)]|[a-zà-ÿа-я]+\b)
    """,
    re.VERBOSE,
)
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
    start = end = line_length = 0
    for line in LINE.finditer(text):
        wrapped = (
            text.count("\n", end, line.start()) == 1
            and (
                line[0][0].islower() or (SHORTEST_WRAPPED_LINE <= line_length <= 100 and _runs_on(text, end))
            )
            and not BULLET.match(line[0])
        )
        if not wrapped or not end:
            yield from _manageable(text, start, end)
            start = line.start()
        end, line_length = line.end(), len(line[0])
    yield from _manageable(text, start, end)


def _runs_on(text: str, line_end: int) -> bool:
    """Whether the next line is no longer than wrapping would make it, as a paragraph under a heading is."""
    following = LINE.search(text, line_end, line_end + 200)
    return following is not None and len(following[0]) <= 100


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
    for low, high in _boundaries(passage, language):
        pieces = [(0, high - low)]
        if high - low > LONGEST_QUOTATION:
            # A quotation is kept whole, but a stray mark must not swallow the sentences after it.
            pieces = _boundaries(QUOTATION_MARKS.sub(" ", passage[low:high]), language, passage[low:high])
        for first, last in pieces:
            piece = passage[low + first : low + last]
            if trimmed := piece.strip():
                begin = start + low + first + len(piece) - len(piece.lstrip())
                finish = begin + len(trimmed)
                if begin < DATELINES_WITHIN and trimmed.find(")", 0, 60) > 0:
                    begin = after_dateline(text, begin, finish)
                yield begin, finish


def _boundaries(passage: str, language: str, unmasked: str = "") -> list[Span]:
    starts = {found["start_index"] for found in sentencex.get_sentence_boundaries(language, passage)}
    if " . " in passage:
        starts.update(stop.end() for stop in SPACED_STOP.finditer(passage))
    ordered = sorted({0} | {_before_opening_mark(unmasked or passage, start) for start in starts})
    return list(zip(ordered, [*ordered[1:], len(passage)], strict=True))


def _before_opening_mark(passage: str, start: int) -> int:
    """A mark that opens a quotation belongs to the sentence after it."""
    return (
        start - 1 if start > 1 and passage[start - 1] in "\"'“‘„«([" and passage[start - 2] == " " else start
    )


def _is_false_break(text: str, previous: Span, start: int, language: str) -> bool:
    if start - previous[0] > LONGEST_QUOTATION:
        return False
    before, after = text[max(previous[0], start - 14) : start], text[start : start + 14]
    around = f"{before.replace('|', ' ')}|{after.replace('|', ' ')}"
    return bool(FALSE_BREAK.search(around) or (language == "de" and ORDINAL.search(around)))
