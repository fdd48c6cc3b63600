"""A text, cut so that any sentence can be linked to and a summary's can be marked."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

Span = tuple[int, int]


class Passage(NamedTuple):
    start: int
    text: str
    marked: bool


def lines_of(text: str) -> list[Span]:
    return [found.span() for found in re.finditer(r"[^\n]+", text)]


def paragraphs(
    text: str, lines: Sequence[Span], marked: Sequence[Span], anchors: Iterable[Span] = ()
) -> list[list[Passage]]:
    """One for each of the `lines`, cut wherever a span that is `marked` or among the `anchors` has an end."""
    if not lines:
        return []
    first, last = lines[0][0], lines[-1][1]
    marked = [(start, end) for start, end in marked if end > first and start < last]
    cuts = sorted({cut for span in (*lines, *marked, *anchors) for cut in span if first <= cut <= last})
    line_starts = {start for start, _ in lines}
    result: list[list[Passage]] = []
    for start, end in pairwise(cuts):
        if start in line_starts:
            result.append([])
        if text[start] != "\n":
            result[-1].append(Passage(start, text[start:end], any(a <= start < b for a, b in marked)))
    return result
