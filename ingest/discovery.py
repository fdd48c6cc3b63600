"""What an ordinary web page offers: the feeds that it names, or else its links to articles."""

import re
from urllib.parse import urlsplit

from lxml import etree

from ingest import plain
from ingest.addresses import absolute, canonical, host_of, inherits_path, is_home_page, is_too_long
from ingest.entries import Entry, Feed
from ingest.markup import metadata

MOST_FEEDS = 3
MOST_LINKS = 60

_FEED_TYPE = re.compile(
    r"application/((rss|atom|rdf)\+xml|(feed\+)?json)|(text|application)/xml", re.IGNORECASE
)
_FEED_PATH = re.compile(
    r"(/(feed|rss|atom|index)\.xml|\.(rss|atom)|/(feed|rss)/?|/feed\.json)$", re.IGNORECASE
)
_NOT_NEWS = re.compile(r"comments?\b|/wp-json/|oembed", re.IGNORECASE)
_NOT_ARTICLE = re.compile(
    r"/(tags?|topics?|categor(y|ies)|authors?|profiles?|search|log-?in|sign-?(in|up)|register|account|subscribe"
    r"|newsletters?|about(-us)?|contact(-us)?|privacy(-policy)?|terms[\w-]*|page/\d+)(/|$)"
    r"|\.(jpe?g|png|gif|webp|pdf|mp[34]|zip|xml|rss|css|js)$",
    re.IGNORECASE,
)
_HEADINGS = ("h1", "h2", "h3", "h4")


def named_feeds(page: etree._Element, url: str, subject: str = "") -> list[str]:
    """The likeliest first: those whose name shares a word with `subject`, then in the page's order."""
    base = _base(page, url)
    links = [
        link
        for link in page.iter("link")
        if {"alternate", "feed"} & set(link.get("rel", "").lower().split())
        and _FEED_TYPE.match(link.get("type", ""))
    ] or [link for link in page.iter("a") if _FEED_PATH.search(link.get("href", "").partition("?")[0])]
    words = set(re.findall(r"\w{4,}", subject.lower())) - {"feed", "feeds", "news", "https", "http"}
    fit: dict[str, int] = {}
    for link in links:
        name = f"{link.get('title', '')} {link.get('href', '')}".lower()
        address = absolute(link.get("href", ""), base)
        elsewhere = link.tag == "a" and not _same_site(address, url) and "feed" not in host_of(address)
        if address and not is_too_long(address) and not elsewhere and not _NOT_NEWS.search(name):
            fit.setdefault(address, sum(word in name for word in words))
    return sorted(fit, key=lambda address: -fit[address])[:MOST_FEEDS]


def section_feed(page: etree._Element, url: str) -> Feed:
    """The page's links to articles on its own site, as if they were a feed's entries."""
    base, about = _base(page, url), metadata(page, url)
    etree.strip_elements(page, "nav", "footer", "script", "style", "form", with_tail=False)
    headlines: dict[str, Entry] = {}
    for anchor in page.iter("a"):
        written = anchor.get("href", "").partition("#")[0]
        link = absolute(written, base)
        if not _same_site(link, url) or is_home_page(link) or _NOT_ARTICLE.search(urlsplit(link).path):
            continue
        heading = next(anchor.iter(*_HEADINGS), None)
        title = plain.line(" ".join(map(str, (anchor if heading is None else heading).itertext())))
        is_headline = (
            heading is not None or next(anchor.iterancestors(*_HEADINGS, "article"), None) is not None
        )
        words = max(len(title.split()), len(title.encode()) // 9)
        if words >= (2 if is_headline or _has_slug(link) else 4):
            headlines.setdefault(canonical(link), Entry(title, link, inherits_path=inherits_path(written)))
    headlines.pop(canonical(url), None)
    title = plain.line(page.findtext(".//title") or "")
    name = f"{about.site_name} | {title}" if about.site_name not in title else title
    return Feed(name.strip(" |"), absolute("/", url), list(headlines.values())[:MOST_LINKS])


def _has_slug(link: str) -> bool:
    """Articles' addresses tend to hold a date, a number or the words of a headline."""
    path = link.split("/", 3)[-1]
    return path.count("-") + path.count("_") >= 3 or re.search(r"\d{4}", path) is not None


def _base(page: etree._Element, url: str) -> str:
    base = page.find(".//base[@href]")
    return url if base is None else absolute(base.get("href", ""), url) or url


def _same_site(link: str, url: str) -> bool:
    ours, theirs = (f".{host_of(each).removeprefix('www.')}" for each in (url, link))
    return theirs != "." and (ours.endswith(theirs) or theirs.endswith(ours))
