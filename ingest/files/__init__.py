"""A person's own files, addresses and pasted text, as plain paragraphs."""

import re
from pathlib import PurePath
from typing import IO, TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from ingest.files.plain import read_markdown, read_plain, split_title, unwrap
from summarizer.errors import Refusal, naming

if TYPE_CHECKING:
    from ingest.http import FetchPolicy

MOST_BYTES = 10_000_000
KINDS = {
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "docx",
}
SERVED_KINDS = {
    "text/plain": "text",
    "text/markdown": "markdown",
    "text/html": "html",
    "application/xhtml+xml": "html",
}
OPENINGS = {
    "pdf": re.compile(rb"%PDF-"),
    "docx": re.compile(rb"PK\x03\x04"),
    "html": re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.IGNORECASE),
}
# Controls would reach a terminal, and PostgreSQL stores neither NUL nor half of a surrogate pair.
UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]*[a-zA-Z]|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\ud800-\udfff\ufeff]"
)


class Document(NamedTuple):
    name: str
    """What it is cited as."""
    title: str
    text: str
    """Paragraphs, with an empty line between them."""
    url: str = ""


def read_pasted(text: str, name: str = "Pasted text") -> Document:
    with naming(name):
        return _document(name, *split_title(unwrap(text)))


def read_file(name: str, file: IO[bytes]) -> Document:
    """The name's ending gives the type. Without one, the opening bytes do."""
    with naming(name):
        content, ending = file.read(MOST_BYTES + 1), PurePath(name).suffix.lower()
        kind = KINDS.get(ending) if ending else _kind_by_opening(content) or "text"
        return _document(name, *_read(content, kind))


def read_url(url: str, policy: FetchPolicy) -> Document:
    from ingest.addresses import typed_address
    from ingest.http import fetch

    with naming(url):
        url = typed_address(url)
        response = fetch(url, policy)
        served_as = response.content_type.partition(";")[0].strip().lower()
        kind = _kind_by_opening(response.body) or SERVED_KINDS.get(served_as)
        name = (urlsplit(response.url).hostname or url).removeprefix("www.")
        return _document(name, *_read(response.body, kind, response.url, response.content_type), url=url)


def _kind_by_opening(content: bytes) -> str | None:
    return next((kind for kind, opening in OPENINGS.items() if opening.match(content)), None)


def _read(content: bytes, kind: str | None, url: str = "", content_type: str = "") -> tuple[str, str]:
    """The title and the text. Each library is imported only when a file needs it."""
    if len(content) > MOST_BYTES:
        raise Refusal(f"It is larger than {MOST_BYTES // 1_000_000} MB, the limit for one file.")
    if kind and not content:
        raise Refusal("It is empty.")
    match kind:
        case "text":
            return read_plain(content)
        case "markdown":
            return read_markdown(content)
        case "html":
            from ingest.extraction import extract

            page = extract(content, url, content_type)
            return page.title, page.text
        case "pdf":
            from ingest.files.pdf import read_pdf

            return read_pdf(content)
        case "docx":
            from ingest.files.word import read_docx

            return read_docx(content)
    raise Refusal("This type of file cannot be read. Use text, Markdown, HTML, PDF or DOCX.")


def _document(name: str, title: str, text: str, url: str = "") -> Document:
    text = "\n\n".join(filter(None, map(_one_line, text.splitlines())))
    if not text:
        raise Refusal("It has no text to summarise.")
    return Document(_one_line(name), _one_line(title), text, url)


def _one_line(text: str) -> str:
    return " ".join(UNPRINTABLE.sub("", text).split())
