"""Text and Markdown."""

import re
from itertools import pairwise

from summarizer.analysis import MOST_CHARACTERS
from summarizer.errors import Refusal

MARKUP = "\n*_~`[<|"
MOST_MARKUP = 200_000
WRAPPING_WIDTHS = range(30, 140)
LONGEST_TITLE = 120
FULL_LINE_SHARE = 0.75
LIST_ITEM = re.compile(r"([-*•▪–]|\d{1,2}[.)])\s")
LETTERS = re.compile(r"[^\W\d_]+")


def read_plain(content: bytes) -> tuple[str, str]:
    return split_title(unwrap(_decoded(content)))


def read_markdown(content: bytes) -> tuple[str, str]:
    """Paragraphs, list items and quotations. Headings, tables and code are not sentences."""
    from markdown_it import MarkdownIt

    source = re.sub(r"\A---\r?\n\w+:.*?\n---\r?\n", "", _decoded(content), flags=re.DOTALL)
    if sum(map(source.count, MARKUP)) > MOST_MARKUP:
        raise Refusal(f"It has more than {MOST_MARKUP:,} line breaks and Markdown signs, which is the limit.")
    blocks: dict[str, list[str]] = {"heading_open": [], "paragraph_open": []}
    for opening, inline in pairwise(MarkdownIt().enable(["table", "strikethrough"]).parse(source)):
        if opening.type in blocks:
            parts = (
                " " if part.type.endswith("break") else part.content
                for part in inline.children or []
                if part.type not in ("image", "html_inline")
            )
            blocks[opening.type].append("".join(parts))
    return next(iter(blocks["heading_open"]), ""), "\n".join(blocks["paragraph_open"])


def unwrap(text: str) -> str:
    """Joins the lines that were broken only to fit a page or a screen, leaving one a paragraph."""
    check_length(len(text))
    lines = [line.strip() for line in text.splitlines()]
    lengths = sorted(len(line) for line in lines if line) or [0]
    width = lengths[len(lengths) * 9 // 10]
    words = set(LETTERS.findall(text.lower()))
    pieces = []
    for line, following in pairwise([*lines, ""]):
        is_full = width in WRAPPING_WIDTHS and len(line) >= FULL_LINE_SHARE * width
        if not following or LIST_ITEM.match(following) or not (is_full or following[0].islower()):
            pieces.append(line + "\n")
        elif line.endswith("-") and line[-2:-1].isalpha() and (ending := LETTERS.match(following)):
            # Only the text itself can tell “inter-national” from “well-known”.
            joined = LETTERS.findall(line)[-1] + ending[0]
            pieces.append(line[:-1] if joined.lower() in words else line)
        else:
            pieces.append(line + " ")
    return "".join(pieces)


def split_title(text: str) -> tuple[str, str]:
    """A short first line that does not end as a sentence does is the title."""
    first, _, rest = text.strip().partition("\n")
    is_title = rest and len(first) <= LONGEST_TITLE and first[-1].isalnum()
    return (first, rest) if is_title else ("", text)


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Refusal(f"The text is longer than {MOST_CHARACTERS:,} characters, the limit for one summary.")


def _decoded(content: bytes) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal("It is not UTF-8 text. Save it with the encoding UTF-8.") from error
    if "\0" in text:
        raise Refusal("It is not UTF-8 text: it has zero bytes. Save it with the encoding UTF-8.")
    check_length(len(text))
    return text.replace("\N{NO-BREAK SPACE}", " ")
