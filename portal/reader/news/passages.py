"""An article's text, cut so that any sentence can be linked to and a summary's can be marked."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from portal.editions.card import CitedSentence

PARAGRAPH = re.compile(r"[^\n]+")


class Passage(NamedTuple):
    start: int
    text: str
    marked: bool


def paragraphs(
    text: str, spans: Iterable[tuple[int, int]], summary: Sequence[CitedSentence]
) -> list[list[Passage]]:
    """Every character of the text is in one passage, apart from its line breaks."""
    lines = [found.span() for found in PARAGRAPH.finditer(text)]
    marked = [(sentence.start, sentence.end) for sentence in summary]
    cuts = sorted({cut for span in (*lines, *spans, *marked) for cut in span})
    line_starts = {start for start, _ in lines}
    result: list[list[Passage]] = []
    for start, end in pairwise(cuts):
        if start in line_starts:
            result.append([])
        if text[start] != "\n":
            result[-1].append(Passage(start, text[start:end], any(a <= start < b for a, b in marked)))
    return result
