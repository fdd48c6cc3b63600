"""Which picture belongs to an article, judged before it is fetched."""

import re

from lxml import etree

from ingest import plain

SMALLEST_WIDTH = 300
SMALLEST_HEIGHT = 150

_FURNITURE = re.compile(
    r"(?<![a-z])(logos?|favicon|icons?|avatars?|gravatar|sprite|placeholder|spacer|emoji|fallback)(?![a-z])"
    r"|default[-_]?(og|share|social|image)|(og|share|social)[-_]?default|\.svg$",
    re.IGNORECASE,
)


def is_furniture(url: str) -> bool:
    """Whether the file's name or folder gives it away. Queries often name a logo to stamp on a photograph."""
    return _FURNITURE.search("/".join(url.partition("?")[0].split("/")[-2:])) is not None


def picture_in_markup(markup: str) -> str:
    return first_picture(plain.fragment(markup)) if "<img" in markup else ""


def first_picture(tree: etree._Element) -> str:
    for image in tree.iter("img"):
        url = image.get("data-src") or image.get("src") or ""
        small = _is_under(image.get("width"), SMALLEST_WIDTH) or _is_under(
            image.get("height"), SMALLEST_HEIGHT
        )
        if url and not small and not url.startswith("data:") and not is_furniture(url):
            return url
    return ""


def _is_under(stated: str | None, least: int) -> bool:
    pixels = re.fullmatch(r"([0-9]{1,5})(px)?", stated or "")
    return pixels is not None and int(pixels[1]) < least
