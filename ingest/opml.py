"""Lists of feeds, as other readers export and import them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from lxml import etree

from ingest import plain
from ingest.xml_files import FEED_ROOTS, open_xml
from summarizer.errors import Refusal

MOST_BYTES = 10_000_000
MOST_FEEDS = 10_000
DEEPEST = 50

# Real exports hold bare ampersands, and quotation marks and markup inside attributes, at which an XML
# parser drops feeds even when told to recover. So tags and attributes are picked out one by one.
_OUTLINE = re.compile(r"<(/?)outline\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\s([\w:]{1,40})\s{0,9}=\s{0,9}(?:"([^"]*)"|'([^']*)')""")


@dataclass(frozen=True, slots=True)
class Outline:
    url: str
    title: str = ""
    folders: tuple[str, ...] = ()
    """The outermost first."""
    site_url: str = ""


def parse_opml(body: bytes) -> list[Outline]:
    """Each address once, with all the folders that hold it. The addresses are not yet checked."""
    if len(body) > MOST_BYTES:
        raise Refusal(f"The file is larger than {MOST_BYTES // 1_000_000} MB.")
    xml = open_xml(body)
    if xml.root in FEED_ROOTS:
        raise Refusal("That file is a feed, not a list of feeds. Add its address as a source instead.")
    outlines: dict[str, Outline] = {}
    for outline in _outlines(xml.utf8.decode()):
        first = outlines.get(outline.url, outline)
        outlines[outline.url] = replace(
            first, folders=tuple(dict.fromkeys(first.folders + outline.folders))[:DEEPEST]
        )
        if len(outlines) > MOST_FEEDS:
            raise Refusal(f"The file lists more than {MOST_FEEDS:,} feeds.")
    if not outlines:
        raise Refusal("That file lists no feeds. Is it OPML?")
    return list(outlines.values())


def _outlines(text: str) -> Iterator[Outline]:
    folders: list[str] = []
    pieces = _OUTLINE.split(re.sub(r"<!--.*?(-->|\Z)", "", text, flags=re.DOTALL))
    for closes, tag in zip(pieces[1::2], pieces[2::2], strict=True):
        if closes:
            del folders[-1:]
            continue
        said: dict[str, str] = {}
        for name, double, single in _ATTRIBUTE.findall(tag):
            said.setdefault(name.lower(), double or single)
        title = plain.unescaped(said.get("title") or said.get("text", ""))
        url = plain.unescaped(
            said.get("xmlurl") or (said.get("url", "") if said.get("type") == "rss" else "")
        )
        if url:
            labels = plain.unescaped(said.get("category", "")).replace("/", ",").split(",")
            holders = tuple(filter(None, map(str.strip, folders + labels)))
            yield Outline(url, title, holders, plain.unescaped(said.get("htmlurl", "")))
        if not re.search(r"/>\s*(</(body|opml)>\s*)*$", tag, re.IGNORECASE):
            folders.append("" if url else title)
        if len(folders) > DEEPEST:
            raise Refusal(f"The file's folders are nested more than {DEEPEST} deep.")


def write_opml(outlines: Iterable[Outline], title: str = "Nutgraf sources") -> bytes:
    root = etree.Element("opml", version="2.0")
    etree.SubElement(etree.SubElement(root, "head"), "title").text = plain.line(title)
    folders: dict[tuple[str, ...], etree._Element] = {(): etree.SubElement(root, "body")}
    for outline in outlines:
        for depth, name in enumerate(map(plain.line, outline.folders)):
            if (path := outline.folders[: depth + 1]) not in folders:
                folders[path] = etree.SubElement(folders[path[:-1]], "outline", text=name, title=name)
        name = plain.line(outline.title)
        said = {"type": "rss", "text": name, "title": name, "xmlUrl": outline.url}
        etree.SubElement(
            folders[outline.folders],
            "outline",
            said | ({"htmlUrl": outline.site_url} if outline.site_url else {}),
        )
    return etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True)
