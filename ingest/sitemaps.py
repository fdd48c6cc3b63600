"""News sitemaps, and the indexes that lead to them."""

from lxml import etree

from ingest import plain
from ingest.addresses import absolute, inherits_path, is_home_page
from ingest.entries import EARLIEST, Entry, Feed, iso_date
from ingest.xml_files import Xml, xml_tree

MOST_NEWS = 1000
"""As many as a news sitemap may list."""
MOST_PLAIN = 50
"""An ordinary sitemap lists a whole site, of which only the newest pages are news."""


def parse_sitemap(xml: Xml, url: str) -> Feed:
    tree = xml_tree(xml)
    entries = [
        entry for page in tree.iterfind("{*}url") if not is_home_page((entry := _entry(page, url)).link)
    ]
    news = [entry for entry in entries if entry.title]
    newest = sorted(news or entries, key=lambda entry: entry.published or EARLIEST, reverse=True)
    name = _text(tree, "{*}url/{*}news/{*}publication/{*}name")
    site = absolute("/", newest[0].link) if newest else ""
    return Feed(name, site, newest[: MOST_NEWS if news else MOST_PLAIN])


def likeliest_sitemap(index: Xml, url: str) -> str:
    """Of those that an index lists, the one for news, or else the one that changed last."""
    listed = [
        (absolute(_text(sitemap, "{*}loc"), url), iso_date(_text(sitemap, "{*}lastmod")) or EARLIEST)
        for sitemap in xml_tree(index).iterfind("{*}sitemap")
    ]
    ranked = sorted(
        listed, key=lambda each: ("news" in each[0].split("/", 3)[-1].lower(), each[1]), reverse=True
    )
    return ranked[0][0] if ranked else ""


def _entry(page: etree._Element, url: str) -> Entry:
    written = _text(page, "{*}loc")
    return Entry(
        title=_text(page, "{*}news/{*}title"),
        link=absolute(written, url),
        published=iso_date(_text(page, "{*}news/{*}publication_date") or _text(page, "{*}lastmod")),
        tags=tuple(map(str.strip, _text(page, "{*}news/{*}keywords").split(","))),
        picture=absolute(_text(page, "{*}image/{*}loc"), url),
        inherits_path=inherits_path(written),
    )


def _text(element: etree._Element, path: str) -> str:
    return plain.unescaped(element.findtext(path) or "")
