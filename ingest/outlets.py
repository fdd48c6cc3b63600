"""The publisher's name, from titles such as “World news | The Guardian” and “BBC News - Sport”."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

from courlan import extract_domain

from ingest.secrecy import repeats_secret

LONGEST_NAME = 60

_SEPARATOR = re.compile(r"\s+(?:[-–—|>»›·•/]|::?)\s+|:\s+|\|")
_SECTION_WORDS = frozenset(
    """
    all and articles arts atom blog books breaking business content culture economy education entertainment
    environment europe feed feeds finance front full headlines health home homepage international latest
    life lifestyle local main markets money national newest news opinion page politics posts rss science
    section sport sports stories submissions tech technology top topics travel uk us world
    """.split()  # noqa: SIM905
)
_PLATFORMS = frozenset(
    {"feedburner.com", "github.com", "google.com", "medium.com", "reddit.com", "youtube.com", "bsky.app"}
)
_SUBDOMAINS = re.compile(r"^((www\d?|feeds?|rss|edition|m)\.)+(?=.*\.)")


def site_of(url: str) -> str:
    """The host that stands for a publisher. An IP address or a shared platform stands for none."""
    host = urlsplit(url).hostname or ""
    domain = extract_domain(url) if re.search(r"\.[a-z][\w-]*$", host) else None
    return _SUBDOMAINS.sub("", host) if domain and domain not in _PLATFORMS else ""


def name_outlet(given: str, feed_title: str, feed_url: str, site: str, neighbours: Sequence[str]) -> str:
    """`neighbours` are the outlets of the other sources on this site. Blank if nothing gives a name."""
    ours, theirs = _parts(given, feed_url), _parts(feed_title, feed_url)
    # A title in several parts says more about which part is the publisher than a reader's label does.
    parts = theirs + ours if len(theirs) > 1 else ours + theirs
    known = {name.casefold(): name for name in neighbours}
    return (
        _first(name for name in neighbours if _names_site(name, site))
        or _first(known.get(part.casefold(), "") for part in parts)
        or _first(_without_section(part, site) for part in ours + theirs if _names_site(part, site))
        or _first(part for part in parts if not _is_section(part))
        or _first(neighbours)
        or site
    )


def _first(names: Iterable[str]) -> str:
    return next(filter(None, names), "")


def _parts(title: str, feed_url: str) -> list[str]:
    parts = (
        re.sub(r"\s+\(?(RSS|Atom)( feed)?\)?$", "", part.strip(), flags=re.I)
        for part in _SEPARATOR.split(title)
    )
    return [
        part
        for part in parts
        if 0 < len(part) <= LONGEST_NAME
        and not repeats_secret(part, feed_url)
        and not re.search(r"://|[@?]|\.\w+(:\d+)?/", part)
    ]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold().replace(".", "").replace("'", ""))


def _is_section(part: str) -> bool:
    return _SECTION_WORDS.issuperset(_words(part))


def _labels(site: str) -> list[str]:
    return [
        label.replace("-", "").removeprefix("the")
        for label in site.split(".")[:-1]
        if label not in ("co", "com")
    ]


def _names_site(name: str, site: str) -> bool:
    words = [word for word in _words(name) if word != "the"]
    if _is_section(name) or not words:
        return False
    letters, initials = "".join(words), "".join(word[0] for word in words)
    shortened = {initials, initials[:-1] + words[-1], words[0]}
    return any(
        label in shortened or (len(label) > 3 and label in letters) or (len(letters) > 2 and letters in label)
        for label in _labels(site)
        if label not in _SECTION_WORDS
    )


def _without_section(name: str, site: str) -> str:
    """“BBC Sport” is the BBC, but “Popular Science” and “Sky News” are whole names."""
    rest, _, last = name.rpartition(" ")
    letters = "".join(_words(rest)).removeprefix("the")
    return (
        rest
        if last.casefold() not in ("news", "blog") and _is_section(last) and letters in _labels(site)
        else name
    )
