"""One page of a document, with the summary's sentences marked."""

from collections.abc import Sequence
from typing import NamedTuple

from portal.reader.passages import Passage, Span, lines_of, paragraphs
from summarizer import Sentence

PAGE_CHARACTERS = 30_000


class Excerpt(NamedTuple):
    paragraphs: list[list[Passage]]
    earlier: int | None
    later: int | None
    """Where the neighbouring pages start."""


def excerpt(text: str, marked: Sequence[Sentence], position: int) -> Excerpt:
    """The page that holds `position`. Pages end between paragraphs."""
    pages: list[list[Span]] = []
    for line in lines_of(text):
        if not pages or line[0] - pages[-1][0][0] > PAGE_CHARACTERS:
            pages.append([])
        pages[-1].append(line)
    starts = [page[0][0] for page in pages]
    number = sum(start <= position for start in starts[1:])
    return Excerpt(
        paragraphs(text, pages[number], [(one.start, one.end) for one in marked]),
        starts[number - 1] if number else None,
        starts[number + 1] if number + 1 < len(pages) else None,
    )
