"""A web page as a tree, and what it says about itself."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from lxml import etree
from lxml.html import HtmlElement

from ingest import plain
from ingest.addresses import absolute
from ingest.entries import iso_date
from ingest.lead_picture import first_picture, is_furniture

_CODE = re.compile(rb"<(?:(script|style)(?:\s[^<>]*)?(?<!/)>|!--)")
_SITE_SUFFIX = re.compile(r"\s+[-–—|·•»]\s+(?!.*\s[-–—|·•»]\s).{1,40}$")


@dataclass(frozen=True, slots=True)
class Metadata:
    title: str
    site_name: str
    picture: str
    published: datetime | None


def without_code(page: bytes) -> bytes:
    """Scripts, styles and comments are most of a page's bytes, and far quicker to skip than to store."""
    kept, position = [], 0
    while opening := _CODE.search(page, position):
        closing = b"</%s>" % opening[1] if opening[1] else b"-->"
        if (end := page.find(closing, opening.end() if opening[1] else opening.start() + 2)) < 0:
            break
        kept.append(page[position : opening.start()])
        position = end + len(closing)
    rest = b"".join([*kept, page[position:]])
    try:
        rest.decode()
    except UnicodeDecodeError:
        return page  # Its encoding will have to be guessed, from all the evidence there is.
    return rest


def parse_page(body: bytes, content_type: str = "") -> HtmlElement | None:
    import trafilatura

    # Servers say UTF-8 or Latin-1 by default, whatever the page is in. Any other claim was meant.
    meant = re.search(r"charset=\W?(?!utf-?8|iso-8859-1\b)(\w[\w-]*)", content_type, re.IGNORECASE)
    with suppress(LookupError, ValueError):
        if meant:
            return trafilatura.load_html(body.decode(meant[1]))
    return trafilatura.load_html(plain.without_stray_bytes(body))


def metadata(page: etree._Element, url: str) -> Metadata:
    stated: dict[str, str] = {}
    for meta in page.iter("meta"):
        if content := meta.get("content"):
            stated.setdefault(
                (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").lower(), content
            )
    pictures = [
        stated.get(name, "") for name in ("og:image", "og:image:url", "twitter:image", "twitter:image:src")
    ]
    picture = next((each for each in pictures if each and not is_furniture(each)), "")
    if not picture and (article := page.find(".//article")) is not None:
        picture = first_picture(article)
    return Metadata(
        title=_headline(page, stated.get("og:title") or stated.get("twitter:title") or ""),
        site_name=plain.unescaped(stated.get("og:site_name", "")),
        picture=absolute(picture, url),
        published=iso_date(stated.get("article:published_time") or stated.get("datepublished") or ""),
    )


def _headline(page: etree._Element, shared: str) -> str:
    """The heading that the page's title repeats, or else that title without the site's name."""
    titles = [title for each in (shared, page.findtext(".//title")) if (title := plain.unescaped(each or ""))]
    headings = [plain.line("".join(map(str, heading.itertext()))) for heading in page.iter("h1")]
    repeated = [each for each in headings for title in titles if each in title and len(each) > len(title) / 3]
    if repeated or not titles:
        return max(repeated or headings[:1], key=len, default="")
    shorter = _SITE_SUFFIX.sub("", titles[0][:1000])
    return shorter if len(shorter) > len(titles[0]) / 3 else titles[0]
