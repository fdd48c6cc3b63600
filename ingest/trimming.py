"""Cutting a page down to the part that holds its prose, so that the extractor has less to chew.

The numbers were chosen on Zyte's and Fundus's public test pages. No rule names a site.
"""

import re
from collections import Counter
from functools import lru_cache

from lxml import etree
from lxml.html import HtmlElement

LEAST_PROSE = 500
"""Characters. With fewer, there is too little to tell the article by, and the page is left whole."""
ARTICLE_SHARE = 0.95
FURNITURE_SHARE = 0.25
"""Whatever holds more of the prose than this is kept, whatever it calls itself."""
MARGIN_SHARE = 0.4
LINK_SHARE = 0.7
SENTENCE = 40

_NEVER_TEXT = ("script", "style", "svg", "iframe", "select", "link", "meta", "source", "img", "input")
_MARGINS = ("nav", "footer", "aside", "figure", "button", "noscript", "template")
_WRAPPERS = ("div", "section", "ul", "picture")
_FURNITURE = re.compile(
    "caption|credit|related|promo|newsletter|recommend|read-?more|breadcrumb|byline|teaser|advert|disclaimer"
    "|tooltip|rollover|popup|modal|subscri|sr-only|visually-?hidden|screen-?reader"
)
_length = etree.XPath("string-length(normalize-space())")
_long_runs = etree.XPath(f"descendant::text()[string-length() >= {SENTENCE}]")


def trim(page: HtmlElement) -> int:
    """Changes the page in place, and says how many characters of prose are left in it."""
    etree.strip_elements(page, *_NEVER_TEXT, with_tail=False)
    prose = _prose(page)
    if prose[page] < LEAST_PROSE:
        return 0
    whole = prose[page]
    for margin in list(page.iterdescendants(*_MARGINS)):
        if prose[margin] <= MARGIN_SHARE * whole and margin.find(".//table") is None:
            _drop(margin, prose)
    article = _narrowest(page, prose)
    _isolate(article)
    most = FURNITURE_SHARE * prose[article]
    pending = list(article)
    while pending:
        element = pending.pop()
        if _is_empty(element) or (_is_furniture(element) and _length(element) < most):
            _drop(element, prose)
        else:
            pending.extend(element)
    return prose[article]


def _prose(page: HtmlElement) -> Counter[HtmlElement]:
    """For each element, the length of the sentence-sized runs of text in it, links aside."""
    own: Counter[HtmlElement] = Counter()
    for run in _long_runs(page):
        if (length := len(run.strip())) >= SENTENCE:
            own[run.getparent().getparent() if run.is_tail else run.getparent()] += length
    prose: Counter[HtmlElement] = Counter()
    for element, length in own.items():
        holders = [element, *element.iterancestors()]
        if all(holder.tag not in ("a", "head") for holder in holders):
            for holder in holders:
                prose[holder] += length
    return prose


def _drop(element: HtmlElement, prose: Counter[HtmlElement]) -> None:
    if length := prose[element]:
        for holder in element.iterancestors():
            prose[holder] -= length
    element.drop_tree()


def _narrowest(page: HtmlElement, prose: Counter[HtmlElement]) -> HtmlElement:
    least, element = max(ARTICLE_SHARE * prose[page], 1), page
    while inner := [child for child in element if prose[child] >= least and child.tag != "p"]:
        element = inner[0]
    return element


def _isolate(element: HtmlElement) -> None:
    """Its ancestors stay, because the extractor reads their names."""
    for parent in element.iterancestors():
        parent[:] = [element]
        parent.text = element.tail = None
        element = parent


def _is_empty(element: HtmlElement) -> bool:
    return element.tag in _WRAPPERS and not (element.text or "").strip() and not _length(element)


def _is_furniture(element: HtmlElement) -> bool:
    if element.get("hidden") is not None or _is_furniture_class(element.get("class", "")):
        return True
    if element.tag not in ("p", "li", "h2", "h3", "h4") or not (links := list(element.iter("a"))):
        return False
    # “Read more: …” is a line that is nearly all link, and no sentence.
    length = _length(element)
    is_signpost = length < 250 and sum(map(_length, links)) >= LINK_SHARE * length
    return is_signpost and not element.text_content().rstrip().endswith((".", "”", '"'))


@lru_cache(maxsize=1024)
def _is_furniture_class(names: str) -> bool:
    return _FURNITURE.search(names.lower()) is not None
