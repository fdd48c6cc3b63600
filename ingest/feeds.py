"""From the bytes of RSS, Atom or JSON Feed to entries."""

import io
import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import feedparser

from ingest import plain
from ingest.addresses import absolute, inherits_path, is_web_address
from ingest.dates import is_misread, unusual_date
from ingest.entries import EARLIEST, Entry, Feed, check_count
from ingest.json_feed import is_json, parse_json_feed
from ingest.lead_picture import picture_in_markup
from ingest.sitemaps import parse_sitemap
from ingest.xml_files import FEED_ROOTS, Xml, open_xml, unzipped
from summarizer.errors import Refusal

MOST_CATEGORIES = 500
MOST_NAMESPACES = 200

_CATEGORY = re.compile(rb"<(?:\w{1,20}:)?(?:category|subject)\b", re.IGNORECASE)
_NAMESPACE = re.compile(rb"""xmlns(?::[^\s=]{1,99})?\s{0,9}=\s{0,9}["'][^"']{0,200}""")
_UNUSED = re.compile(
    rb"(</?)(?:\w{1,20}:)?(?:author|creator|publisher|managingEditor|webMaster|keywords|tags)(?=[\s>])",
    re.IGNORECASE,
)


def parse_feed(body: bytes, url: str = "", content_type: str = "") -> Feed:
    """Relative links are resolved against `url`. A news sitemap counts as a feed."""
    body = unzipped(body)
    if is_json(body):
        return parse_json_feed(body, url)
    xml = open_xml(body, content_type)
    return parse_sitemap(xml, url) if xml.root == "urlset" else parse_xml_feed(xml, url)


def parse_xml_feed(xml: Xml, url: str) -> Feed:
    if xml.root not in FEED_ROOTS:
        raise Refusal("That is not an RSS, Atom or JSON feed.")
    document = _within_limits(xml.utf8)
    try:
        parsed = feedparser.parse(io.BytesIO(document), sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # Its forgiving parser fails in many ways on what is beyond forgiving.
        raise Refusal("The feed is too garbled to read.") from error
    if parsed.bozo and not parsed.entries and not re.search(rb"</[\w:]*(rss|feed|RDF)>", xml.utf8):
        raise Refusal("The feed breaks off before its first entry.")
    entries = [_entry(item, url) for item in parsed.entries]
    return Feed(_title(parsed.feed), absolute(_link(parsed.feed), url), entries)


def _within_limits(document: bytes) -> bytes:
    """feedparser takes quadratic time over namespaces, an entry's tags, keywords and authors' names."""
    parts = re.split(rb"<(?:\w{1,20}:)?(?:item|entry)[\s>/]", document)
    check_count(len(parts) - 1)
    if any(len(_CATEGORY.findall(part)) > MOST_CATEGORIES for part in parts):
        raise Refusal(f"An entry of the feed has more than {MOST_CATEGORIES} categories.")
    if len(set(_NAMESPACE.findall(document))) > MOST_NAMESPACES:
        raise Refusal(f"The feed declares more than {MOST_NAMESPACES} XML namespaces.")
    return _UNUSED.sub(rb"\1unused", document)


def _entry(item: Any, url: str) -> Entry:
    written = _link(item)
    link = absolute(written, url)
    versions = [*item.get("content", ()), item.get("summary_detail") or {"value": item.get("summary", "")}]
    published, updated = _date(item, "published"), _date(item, "updated")
    return Entry(
        title=_title(item),
        link=link,
        published=published or updated,
        text=max(map(_text, versions), key=len),
        guid=plain.line(item.get("id") or ""),
        updated=updated if published else None,
        tags=tuple(plain.unescaped(tag.get("term") or "") for tag in item.get("tags", ())),
        picture=absolute(_picture(item, [version.get("value", "") for version in versions]), link or url),
        inherits_path=inherits_path(written),
    )


def _link(item: Any) -> str:
    for link in item.get("links", ()):
        if link.get("rel") == "alternate" and link.get("href") and "html" in link.get("type", "html"):
            return str(link["href"])
    # feedparser takes any guid for a link, even “post-17”.
    link = item.get("link") or ""
    return link if is_web_address(link) or link != item.get("id") else ""


def _title(item: Any) -> str:
    title = item.get("title") or ""
    if "html" in item.get("title_detail", {}).get("type", ""):
        return plain.line(plain.text_of_markup(title))
    return plain.unescaped(title)


def _text(version: Any) -> str:
    kind, value = version.get("type", "text/html"), version.get("value", "")
    if "html" in kind:
        return plain.text_of_markup(value)
    return plain.paragraphs(re.split(r"\n\s*\n", value)) if kind.startswith("text/") else ""


def _date(item: Any, name: str) -> datetime | None:
    # As a plain dict: feedparser would answer for a missing `updated` with `published`, and warn.
    written, stamp = dict.get(item, name) or "", dict.get(item, f"{name}_parsed")
    date = None
    if not stamp or is_misread(written):
        date = unusual_date(written)
    else:
        with suppress(ValueError):
            date = datetime(stamp[0], stamp[1], stamp[2], stamp[3], stamp[4], min(stamp[5], 59), tzinfo=UTC)
    return date if date and date >= EARLIEST else None


def _picture(item: Any, markups: list[str]) -> str:
    attached = [*item.get("media_content", ()), *item.get("enclosures", ())]
    pictures = [
        each for each in attached if (each.get("medium") or each.get("type") or "image")[:5] == "image"
    ]
    pictures += item.get("media_thumbnail", ())
    if pictures := [each for each in pictures if each.get("url") or each.get("href")]:
        widest = max(pictures, key=_width)
        return str(widest.get("url") or widest["href"])
    return next(filter(None, map(picture_in_markup, markups)), "")


def _width(picture: Any) -> int:
    stated = re.match(r"[0-9]{1,5}", picture.get("width") or "")
    return int(stated[0]) if stated else 600
