"""Which of a feed's entries have been seen before. Publishers change guids, links, headlines and dates."""

import hashlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from ingest.addresses import canonical, is_home_page
from ingest.entries import Entry, Feed

SAME_EDITION = timedelta(hours=12)


@dataclass(frozen=True, slots=True)
class Traits:
    """Digests of what an entry says. What it leaves blank is blank here too."""

    guid: str
    link: str
    title: str
    text: str
    dated: datetime | None


@dataclass(frozen=True, slots=True)
class Sighting:
    entry: Entry
    traits: Traits
    has_own_link: bool
    """False if its link is missing, or is the home page's or another entry's too."""
    has_own_page: bool
    """False also if its link is a place on a page that it shares."""


def digest(*parts: object) -> str:
    joined = b"\0".join(part if isinstance(part, bytes) else str(part).encode() for part in parts)
    return hashlib.blake2b(joined, digest_size=16).hexdigest()


def sightings(feed: Feed, feed_url: str) -> list[Sighting]:
    """The feed's entries, without those that it lists twice."""
    general = {"", canonical(feed.site_url), canonical(feed_url)}
    kept: list[tuple[Entry, str, Traits]] = []
    seen: set[Hashable] = set()
    for entry in feed.entries:
        link = canonical(entry.link)
        link = "" if link in general or is_home_page(entry.link) else link
        stated = (canonical(entry.guid), link, entry.title, entry.text)
        guid, link_digest, title, text = (part and digest(part) for part in stated)
        traits = Traits(guid, link_digest, title, text, entry.published)
        forms: set[Hashable] = {(link, title, text)} if link else {traits}
        if link and title:
            forms.add((link, title, guid or entry.published))
        if seen.isdisjoint(forms):
            kept.append((entry, link, traits))
        seen |= forms
    links = Counter(link for _, link, _ in kept)
    pages = Counter(_page(link) for _, link, _ in kept)
    return [
        Sighting(entry, traits, bool(link) and links[link] == 1, bool(link) and pages[_page(link)] == 1)
        for entry, link, traits in kept
    ]


def _page(link: str) -> str:
    return link.partition("#")[0]


def match(current: Sequence[Sighting], known: Sequence[Traits]) -> dict[int, int]:
    """For each entry that was seen before, its place in `current` to its place in `known`.

    The surest evidence is used first, and each known entry is claimed once.
    """
    pairs: dict[int, int] = {}
    uses = _uses(each.traits for each in current) | _uses(known)

    def is_unique(traits: Traits, field: str) -> bool:
        return uses[field, getattr(traits, field)] == 1

    def pair_by(names: str, test: Callable[[Sighting, Traits], object] = lambda new, old: True) -> None:
        claimed, fields = set(pairs.values()), names.split()
        free: dict[Hashable, list[int]] = {}
        for place, old in enumerate(known):
            if place not in claimed:
                free.setdefault(_values(old, fields), []).append(place)
        for index, new in enumerate(current):
            candidates = [] if index in pairs else free.get(_values(new.traits, fields), [])
            if candidates and test(new, known[candidates[-1]]):
                pairs[index] = candidates.pop()

    pair_by("guid link title text dated")
    pair_by("guid link", lambda new, old: is_unique(old, "guid") or (old.guid and new.has_own_link))
    pair_by("link title", lambda new, old: new.has_own_link)
    pair_by("link", lambda new, old: new.has_own_link and _is_same_edition(new.traits, old))
    pair_by("link title text", lambda new, old: old.title or old.text)
    # A guid alone is not enough: a feed may give the same one to whatever is newest.
    pair_by("guid title", lambda new, old: is_unique(old, "guid") and old.title)
    pair_by("guid text", lambda new, old: is_unique(old, "guid") and old.text)
    pair_by("guid dated", lambda new, old: is_unique(old, "guid") and old.dated)
    # But it is, on the same day, in a feed whose other entries have kept theirs.
    keeps_guids = any(current[index].traits.guid == known[place].guid != "" for index, place in pairs.items())
    pair_by("guid", lambda new, old: keeps_guids and is_unique(old, "guid") and _is_same_day(new.traits, old))
    # If nothing at all is recognised, the site may have moved to new software, links and all.
    has_moved = not pairs
    pair_by("title text dated", lambda new, old: old.title and old.text and (has_moved or old.dated))
    pair_by("title dated", lambda new, old: old.title and old.dated and (has_moved or not new.has_own_link))
    pair_by("link title dated", lambda new, old: is_unique(old, "title"))
    pair_by("link text dated", lambda new, old: is_unique(old, "text"))
    return pairs


def _uses(entries: Iterable[Traits]) -> Counter[tuple[str, str]]:
    stated = ((field, getattr(traits, field)) for traits in entries for field in ("guid", "title", "text"))
    return Counter(use for use in stated if use[1])


def _values(traits: Traits, fields: Iterable[str]) -> Hashable:
    return tuple(getattr(traits, field) for field in fields)


def _is_same_edition(new: Traits, old: Traits) -> bool:
    """Some addresses, such as today's forecast, carry a new article each day."""
    if new.guid == old.guid or (new.text and new.text == old.text):
        return True
    return not new.dated or not old.dated or _is_same_day(new, old)


def _is_same_day(new: Traits, old: Traits) -> bool:
    return bool(new.dated and old.dated and abs(new.dated - old.dated) < SAME_EDITION)
