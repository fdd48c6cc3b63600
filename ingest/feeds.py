"""From a feed's bytes to its entries."""

import io
from calendar import timegm
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

import feedparser
import lxml.html

from summarizer.errors import Refusal


@dataclass(frozen=True, slots=True)
class Entry:
    title: str
    link: str
    published: datetime | None
    text: str
    tags: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Feed:
    title: str
    site_url: str
    entries: list[Entry]


def parse_feed(body: bytes, url: str = "", headers: Mapping[str, str] | None = None) -> Feed:
    given = {name.lower(): value for name, value in (headers or {}).items()} | {"content-location": url}
    parsed = feedparser.parse(io.BytesIO(body), response_headers=given, sanitize_html=False)
    if not parsed.get("version"):
        raise Refusal("That is not an RSS or Atom feed.")
    entries = [
        Entry(
            title=_plain(entry.get("title", "")),
            link=entry.get("link", ""),
            published=datetime.fromtimestamp(timegm(stamp), UTC)
            if (stamp := entry.get("published_parsed"))
            else None,
            text=_plain(entry.get("summary", "")),
            tags=tuple(tag.term for tag in entry.get("tags", ()) if tag.term),
        )
        for entry in parsed.entries
    ]
    return Feed(_plain(parsed.feed.get("title", "")), parsed.feed.get("link", ""), entries)


def _plain(markup: str) -> str:
    return " ".join(lxml.html.fragment_fromstring(markup, create_parent=True).text_content().split())
