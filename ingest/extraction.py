"""From a page's bytes to its useful text."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class UsefulText:
    title: str
    text: str
    """Plain paragraphs, with an empty line between them."""


def extract(page: bytes, url: str = "") -> UsefulText:
    import trafilatura

    tree = trafilatura.load_html(page)
    if tree is None:
        return UsefulText("", "")
    title = trafilatura.extract_metadata(tree).title or ""
    text = trafilatura.extract(tree, url=url or None, favor_precision=True, include_comments=False)
    return UsefulText(title, "\n\n".join((text or "").splitlines()))
