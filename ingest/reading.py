"""What a source's answer turns out to be."""

from dataclasses import dataclass

from ingest.discovery import named_feeds, section_feed
from ingest.entries import Feed
from ingest.feeds import parse_xml_feed
from ingest.http import Response
from ingest.json_feed import is_json, parse_json_feed
from ingest.markup import parse_page
from ingest.models import Kind
from ingest.sitemaps import likeliest_sitemap, parse_sitemap
from ingest.xml_files import FEED_ROOTS, open_xml, unzipped
from summarizer.errors import Refusal


@dataclass(frozen=True, slots=True)
class Listed:
    kind: Kind
    feed: Feed


@dataclass(frozen=True, slots=True)
class Signpost:
    """A web page or an index of sitemaps, with the addresses that it points to."""

    addresses: list[str]
    is_page: bool


def read_answer(reply: Response, subject: str = "") -> Listed | Signpost:
    body = unzipped(reply.body)
    if is_json(body):
        return Listed(Kind.FEED, parse_json_feed(body, reply.url))
    xml = open_xml(body, reply.content_type)
    if xml.root in FEED_ROOTS:
        return Listed(Kind.FEED, parse_xml_feed(xml, reply.url))
    if xml.root == "urlset":
        return Listed(Kind.SITEMAP, parse_sitemap(xml, reply.url))
    if xml.root == "sitemapindex":
        return Signpost([address] if (address := likeliest_sitemap(xml, reply.url)) else [], is_page=False)
    if xml.root == "opml":
        raise Refusal("That is a list of feeds. Save it, and import it as OPML.")
    if not body.strip():
        raise Refusal("The server's answer is empty.")
    page = parse_page(body, reply.content_type) if xml.root or "html" in reply.content_type else None
    if page is None:
        raise Refusal("That is not a feed, a sitemap or a web page.")
    return Signpost(named_feeds(page, reply.url, subject), is_page=True)


def read_section(reply: Response) -> Listed:
    page = parse_page(reply.body, reply.content_type)
    if page is None or not (feed := section_feed(page, reply.url)).entries:
        raise Refusal("That page has no feed that works, and no links to articles.")
    return Listed(Kind.SECTION, feed)
