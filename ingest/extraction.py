"""From a page's bytes to its useful text."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache

import trafilatura
from lxml.html import HtmlElement
from trafilatura.settings import Document, Extractor

from ingest import plain
from ingest.choice import without_headline
from ingest.markup import metadata, parse_page
from ingest.trimming import trim

ENOUGH_PROSE = 0.8
"""If the quick extractor finds less of the page's prose than this, the slower ones have their say."""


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
    prose = trim(tree)
    text = _main_text(tree, fast=True) if prose else ""
    if not text or len(text) < ENOUGH_PROSE * prose:
        text = max(text, _main_text(tree, fast=False), key=len)
    return UsefulText(about.title, without_headline(text, about.title), about.picture, about.published)


def _main_text(tree: HtmlElement, fast: bool) -> str:
    found = trafilatura.bare_extraction(tree, options=_options(fast))
    return plain.text_of_tree(found.body) if isinstance(found, Document) else ""


@cache
def _options(fast: bool) -> Extractor:
    return Extractor(fast=fast, comments=False)
