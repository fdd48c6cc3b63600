"""Publishers' markup as plain text."""

import html
import re
import unicodedata

from lxml import etree

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_REFERENCE = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,10});")
_SILENT = ("script", "style", "noscript", "template", "svg", "iframe", "form", "figure", "video", "audio")
_BLOCKS = {
    *("p", "div", "br", "hr", "li", "dt", "dd", "tr", "pre", "blockquote", "section", "article"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table"),
    *("head", "lb", "list", "item", "row", "quote"),
}
_CELLS = ("td", "th", "cell")
_BREAK = "\u2029"


def without_stray_bytes(body: bytes) -> bytes:
    """Publishers cut teasers inside a letter, and the libraries then misread the whole file."""
    text = body.decode(errors="replace")
    if not (broken := text.count("\ufffd")):
        return body
    whole = len(text) - len(text.encode("ascii", "ignore")) - broken
    # Text in an older encoding spells a whole letter by chance, at most once for every three broken ones.
    return text.encode() if whole > 2 * broken else body


def line(text: str) -> str:
    """On one line, without the characters that a database or a page cannot hold."""
    return " ".join(_UNPRINTABLE.sub("", text).split())


def unescaped(text: str) -> str:
    """For text that was escaped once too often. “AT&T” and “?a=1&copy=2” are left as they are."""
    return line(_unescape(text))


def _unescape(text: str) -> str:
    return _REFERENCE.sub(lambda found: html.unescape(found[0]), text)


def paragraphs(parts: list[str]) -> str:
    return unicodedata.normalize("NFC", "\n\n".join(filter(None, map(unescaped, parts))))


def fragment(markup: str) -> etree._Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    return etree.fromstring(f"<html><body>{_UNPRINTABLE.sub('', markup)}".encode(), parser)


def text_of_markup(markup: str) -> str:
    if "<" not in markup:
        return paragraphs(re.split(r"\n\s*\n", _unescape(markup)))
    tree = fragment(markup)
    etree.strip_elements(tree, *_SILENT, with_tail=False)
    return text_of_tree(tree)


def text_of_tree(tree: etree._Element) -> str:
    """A paragraph for each block, of HTML or of trafilatura's own markup."""
    pieces = []
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        gap = _BREAK if element.tag in _BLOCKS else " " if element.tag in _CELLS else ""
        pieces += [gap, (element.text if event == "start" else element.tail) or ""]
    return paragraphs("".join(pieces).split(_BREAK))
