"""One page of a document, with the summary's sentences marked."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from summarizer import Sentence

PAGE_CHARACTERS = 30_000


class Run(NamedTuple):
    start: int
    text: str
    marked: bool


class Excerpt(NamedTuple):
    paragraphs: list[list[Run]]
    earlier: int | None
    later: int | None
    """Where the neighbouring pages start."""


def excerpt(text: str, marked: Sequence[Sentence], position: int) -> Excerpt:
    """The page that holds `position`. Pages end between paragraphs."""
    pages: list[list[tuple[int, int]]] = []
    for line in re.finditer(r"[^\n]+", text):
        if not pages or line.start() - pages[-1][0][0] > PAGE_CHARACTERS:
            pages.append([])
        pages[-1].append(line.span())
    starts = [page[0][0] for page in pages]
    number = sum(start <= position for start in starts[1:])
    near = [one for one in marked if one.end > starts[number] and one.start < pages[number][-1][1]]
    return Excerpt(
        [_runs(text, start, end, near) for start, end in pages[number]],
        starts[number - 1] if number else None,
        starts[number + 1] if number + 1 < len(pages) else None,
    )


def _runs(text: str, start: int, end: int, marked: Sequence[Sentence]) -> list[Run]:
    inside = {
        max(one.start, start): min(one.end, end) for one in marked if one.start < end and one.end > start
    }
    cuts = sorted({start, end, *inside, *inside.values()})
    return [Run(left, text[left:right], left in inside) for left, right in pairwise(cuts)]
