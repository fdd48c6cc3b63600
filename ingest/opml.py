"""Lists of feeds, as other readers export them."""

from dataclasses import dataclass

import listparser

from summarizer.errors import Refusal


@dataclass(frozen=True, slots=True)
class Outline:
    url: str
    title: str = ""
    folders: tuple[str, ...] = ()


def parse_opml(body: bytes) -> list[Outline]:
    feeds = listparser.parse(body).feeds
    if not feeds:
        raise Refusal("That file lists no feeds. Is it OPML?")
    return [Outline(feed.url, feed.title, tuple(feed.tags)) for feed in feeds]
