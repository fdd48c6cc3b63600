"""Publishers' XML, made safe to parse."""

import re
import zlib
from typing import NamedTuple

from feedparser.encodings import convert_to_utf8
from lxml import etree

from ingest.plain import without_stray_bytes
from summarizer.errors import Refusal

FEED_ROOTS = ("rss", "feed", "rdf")
MOST_UNZIPPED = 10_000_000

_ROOT = re.compile(
    rb"<(?:[\w.-]{1,20}:)?(rss|feed|rdf|urlset|sitemapindex|opml|html|body)[\s>/]", re.IGNORECASE
)
_RISKY_ENTITY = re.compile(
    rb"""<!ENTITY\s(?!\s{0,20}[\w.-]{1,40}\s{1,20}["'](?:&#\w{1,8};|[^&%"']){0,200}["'])"""
)
_DECLARATION = re.compile(rb"\A(\xef\xbb\xbf)?<\?\w[^>]{0,200}>?")
_HTML_WRAPPER = re.compile(rb"<html[^>]*>\s*<body[^>]*>\s*")
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_CDATA_OR_AMPERSAND = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w{1,30};)", re.DOTALL)
_NUMBERED = re.compile(rb"&#([xX][0-9a-fA-F]+|[0-9]+);?")


class Xml(NamedTuple):
    root: str
    """The root element's name in lower case, or nothing if it is none that Nutgraf reads."""
    utf8: bytes


def open_xml(body: bytes, content_type: str = "") -> Xml:
    """The document from its root element on. With the prolog goes every way to declare an entity."""
    # feedparser searches the whole first line for the declaration, slowly, and a feed may be all one line.
    body = _DECLARATION.sub(rb"\g<0>\n", without_stray_bytes(body).lstrip())
    utf8: bytes = convert_to_utf8({"content-type": content_type or "application/xml"}, body, {})
    utf8 = utf8.translate(None, _CONTROLS)
    root = _ROOT.search(utf8)
    if root is None:
        return Xml("", b"")
    if wrapper := _HTML_WRAPPER.match(utf8, root.start()):
        root = _ROOT.match(utf8, wrapper.end()) or root
    if _RISKY_ENTITY.search(utf8, 0, root.start()):
        raise Refusal("The file declares XML entities that could expand without limit or read other files.")
    return Xml(root[1].decode().lower(), _mended(utf8[root.start() :]))


def _mended(utf8: bytes) -> bytes:
    """Bare ampersands and impossible character numbers are what real files most often get wrong."""
    escaped = _CDATA_OR_AMPERSAND.sub(lambda found: found[1] or b"&amp;", utf8)
    return _NUMBERED.sub(_if_legal, escaped)


def xml_tree(xml: Xml) -> etree._Element:
    parser = etree.XMLParser(recover=True, resolve_entities=False, remove_comments=True, remove_pis=True)
    tree = etree.fromstring(xml.utf8, parser)
    if tree is None:
        raise Refusal("The file is not well-formed XML.")
    return tree


def _if_legal(reference: re.Match[bytes]) -> bytes:
    digits = reference[1].lower()
    if len(digits) > 10:
        return b""
    code = int(digits[1:], 16) if digits.startswith(b"x") else int(digits)
    legal = code in (9, 10, 13) or 32 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0xFFFF < code < 0x110000
    return reference[0] if legal else b""


def unzipped(body: bytes) -> bytes:
    """Sitemaps are often served as .gz files."""
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        contents = zlib.decompressobj(wbits=31).decompress(body, MOST_UNZIPPED + 1)
    except zlib.error as error:
        raise Refusal("The compressed file is damaged.") from error
    if len(contents) > MOST_UNZIPPED:
        raise Refusal(f"The file is larger than {MOST_UNZIPPED // 1_000_000} MB once unpacked.")
    return contents
