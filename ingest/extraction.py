"""From a page's bytes to its useful text."""

from dataclasses import dataclass
from datetime import datetime

import trafilatura

from ingest import plain
from ingest.choice import without_headline
from ingest.markup import metadata, parse_page


@dataclass(frozen=True, slots=True)
class UsefulText:
    title: str = ""
    text: str = ""
    """Plain paragraphs, with an empty line between them."""
    picture: str = ""
    published: datetime | None = None


def extract(page: bytes, url: str = "", content_type: str = "") -> UsefulText:
    tree = parse_page(page, content_type)
    if tree is None:
        return UsefulText()
    about = metadata(tree, url)
    text = trafilatura.extract(tree, favor_precision=True, include_comments=False) or ""
    text = without_headline(plain.paragraphs(text.splitlines()), about.title)
    return UsefulText(about.title, text, about.picture, about.published)
