"""Writing Atom 1.0 (RFC 4287)."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from lxml import etree

from portal.api.delivery.printable import printable

CONTENT_TYPE = "application/atom+xml; charset=utf-8"
NAMESPACE = "http://www.w3.org/2005/Atom"
NEVER = datetime.fromtimestamp(0, UTC)


class Category(NamedTuple):
    term: str
    scheme: str = ""
    label: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    title: str
    link: str
    author: str
    published: datetime
    updated: datetime
    html: str
    categories: Sequence[Category] = ()


@dataclass(frozen=True, slots=True)
class Feed:
    id: str
    title: str
    link: str
    """The page that shows the same news."""
    self_link: str
    entries: Sequence[Entry]


def write_atom(feed: Feed) -> bytes:
    """The same feed always gives the same bytes, so their hash can serve as an ETag."""
    root = etree.Element("feed", xmlns=NAMESPACE)
    _add(root, "id", feed.id)
    _add(root, "title", feed.title)
    _add(root, "updated", _stamp(max((entry.updated for entry in feed.entries), default=NEVER)))
    _add(_add(root, "author"), "name", "Nutgraf")
    _add_link(root, "alternate", feed.link)
    _add_link(root, "self", feed.self_link)
    for entry in feed.entries:
        _fill(_add(root, "entry"), entry)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True)


def _fill(element: etree._Element, entry: Entry) -> None:
    _add(element, "id", entry.id)
    _add(element, "title", entry.title)
    _add_link(element, "alternate", entry.link)
    _add(_add(element, "author"), "name", entry.author)
    _add(element, "published", _stamp(entry.published))
    _add(element, "updated", _stamp(entry.updated))
    for category in entry.categories:
        _add(element, "category", **category._asdict())
    _add(element, "content", entry.html, type="html")


def _add_link(parent: etree._Element, relation: str, address: str) -> None:
    if address:
        _add(parent, "link", rel=relation, href=address)


def _add(parent: etree._Element, tag: str, text: str = "", **attributes: str) -> etree._Element:
    given = {name: printable(value) for name, value in attributes.items() if value}
    element = etree.SubElement(parent, tag, given)
    element.text = printable(text) or None
    return element


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")
