"""Web addresses: which can be used, and which are the same."""

import re
from contextlib import suppress
from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urlencode, urljoin, urlsplit

from summarizer.errors import Refusal

LONGEST_ADDRESS = 2500
"""In bytes. PostgreSQL cannot index much more."""

_TRACKING = re.compile(
    r"(utm|at|ns|mc|pk|mtm|wt)[_.].*|(fb|g|ms|d|y)clid|ocid|cmp|cmpid|ito|xtor|smid|smtyp|ncid|ftag|maca",
    re.IGNORECASE,
)
_VIA_FEED = re.compile(r"(ref|src|source|from|via|origin|partner|emc|mod)=.*(rss|feed|atom)", re.IGNORECASE)
_TRACKING_FRAGMENT = re.compile(r"\d?|\..*|.*=.*|comments|top")
_UNFIT = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        named = bool(parts.hostname) and parts.port != 0 and not re.search(r"[\s\\<>\"]", parts.netloc)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and named and not _UNFIT.search(url)


def is_too_long(url: str) -> bool:
    return len(url.encode(errors="replace")) > LONGEST_ADDRESS


def typed_address(typed: str) -> str:
    """The address that a person means by “example.org/feed” or “feed://example.org/”."""
    url = re.sub(r"^feed:(//)?", "", typed.strip(), flags=re.IGNORECASE)
    if not url:
        raise Refusal("Give the address of a feed or a site, such as https://example.org/feed.xml.")
    if is_too_long(url):
        raise Refusal(f"That address is longer than {LONGEST_ADDRESS:,} characters.")
    if re.match(r"([\w-]+(\.[\w-]+)+|localhost)(:\d+)?([/?]|$)", url):
        url = f"https://{url}"
    if not is_web_address(url):
        raise Refusal("That is not a web address. It should begin with https:// or http://.")
    return urlsplit(url)._replace(fragment="").geturl()


def absolute(link: str, base: str) -> str:
    """The link as a reader may be shown it, or nothing. The base's password never passes into it."""
    with suppress(ValueError):
        if link := _UNFIT.sub("", link).strip():
            parts = urlsplit(base)
            url = urljoin(parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl(), link)
            if is_web_address(url) or not (base or urlsplit(url).scheme):
                return url
    return ""


def inherits_path(link: str) -> bool:
    """Whether completing it takes more of the base than its host."""
    return not re.match(r"\s*(/(?!/)|(https?:)?//[^/])", link, re.IGNORECASE)


def host_of(url: str) -> str:
    """The server's name, with its port unless that is a usual one."""
    if not is_web_address(url):
        return ""
    parts = urlsplit(url)
    return f"{parts.hostname}" if parts.port in (None, 80, 443) else f"{parts.hostname}:{parts.port}"


@lru_cache(maxsize=16)
def canonical(url: str) -> str:
    """Equal for the spellings of one address: over http or https, with or without tracking."""
    if not is_web_address(url):
        return url
    parts = urlsplit(url)
    query = [
        (name, value)
        for name, value in parse_qsl(parts.query, keep_blank_values=True, encoding="latin-1")
        if not _TRACKING.fullmatch(name) and not _VIA_FEED.match(f"{name}={value}")
    ]
    path = unquote(parts.path, errors="backslashreplace").rstrip("/")
    search = f"?{urlencode(sorted(query))}" if query else ""
    place = "" if _TRACKING_FRAGMENT.fullmatch(parts.fragment) else f"#{parts.fragment}"
    return host_of(url).removeprefix("www.") + path + search + place


def place_and_query(url: str) -> tuple[str, set[str]]:
    """Of its canonical form: the host with the path, and each “name=value”."""
    place, _, query = canonical(url).partition("#")[0].partition("?")
    return place, set(query.split("&")) - {""}


def is_home_page(url: str) -> bool:
    return re.fullmatch(r"[^/?#]*(/index\.\w+)?", canonical(url)) is not None
