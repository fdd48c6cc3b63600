"""A source's address may hold a secret, which its titles and links must not pass on to readers."""

import re
from dataclasses import replace
from itertools import dropwhile
from urllib.parse import unquote, urlsplit

from ingest.addresses import place_and_query
from ingest.entries import Entry
from ingest.identity import Sighting
from ingest.models import Kind, Source

_YEAR = r"(19|20)\d\d"
_DATE = rf"{_YEAR}((0\d|1[0-2])([0-3]\d)?)?"
_PLAIN_WORD = re.compile(rf"[^\W\d_][^\W\d_A-Z]{{0,14}}(\d\d?|{_YEAR})?|{_DATE}|\w{{0,3}}")
_ANNOUNCES_SECRET = re.compile(r"(private|secret|token|key|auth)s?", re.IGNORECASE)


def repeats_secret(title: str, url: str) -> bool:
    """Whether it holds the address's password, a key from its query, or a word of it that looks like one."""
    address = urlsplit(unquote(url))
    private = f"{address.netloc.rpartition('@')[0]} {address.path} {address.query}"
    secrets = [token for token in re.findall(r"[^\W_]{6,}", private) if not token.isalpha()]
    secrets += re.findall(r"(?:key|token|secret|auth|pass\w*)=([^&]{4,})", address.query, re.IGNORECASE)
    return any(secret and secret in title for secret in (*secrets, address.password))


def without_link_back(entry: Entry, source: Source, url: str) -> Entry:
    """A link back to the feed would show readers its address, also if it adds to the query."""
    place, query = place_and_query(entry.link)
    leads_back = any(
        place == own_place and (query >= own_query if source.kind == Kind.FEED else query == own_query)
        for own_place, own_query in map(place_and_query, (source.url, url))
    )
    return replace(entry, link="", guid=entry.guid or entry.link) if leads_back else entry


def withhold_secret_links(source: Source, url: str, current: list[Sighting]) -> list[Sighting]:
    """Drops each relative link that inherits a secret from `url`. Its digest still identifies the entry."""
    secrets = _secret_parts(url)

    def leaks(entry: Entry) -> bool:
        return entry.inherits_path and not secrets.isdisjoint(urlsplit(entry.link).path.split("/"))

    if not (count := sum(leaks(each.entry) for each in current)):
        return current
    notice = f"Withheld the links of {count}, which would show readers part of this source's address."
    source.notice = f"{source.notice} {notice}".strip()
    return [
        replace(each, entry=replace(each.entry, link=""), has_own_page=False) if leaks(each.entry) else each
        for each in current
    ]


def _secret_parts(url: str) -> set[str]:
    """The parts of the path that do not read as plain words, and all from a “private” one on."""
    parts = list(filter(None, urlsplit(url).path.split("/")))
    announced = dropwhile(lambda part: not _ANNOUNCES_SECRET.fullmatch(part), parts)
    return {*announced, *(part for part in parts if not _is_plain(part))}


def _is_plain(part: str) -> bool:
    return all(map(_PLAIN_WORD.fullmatch, re.split(r"[\W_]", unquote(part))))
