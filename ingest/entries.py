"""What a source lists, whichever kind it is."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from dateutil.parser import isoparse

from summarizer.errors import Refusal

MOST_ENTRIES = 10_000
LONGEST_TITLE = 5000
LONGEST_TEXT = 500_000
EARLIEST = datetime(1971, 1, 1, tzinfo=UTC)
"""Anything before this is a clock that was never set."""


@dataclass(frozen=True, slots=True)
class Entry:
    title: str = ""
    link: str = ""
    published: datetime | None = None
    text: str = ""
    guid: str = ""
    updated: datetime | None = None
    tags: tuple[str, ...] = ()
    picture: str = ""
    inherits_path: bool = False
    """Its link was completed from the path of the source's address."""


@dataclass(frozen=True, slots=True)
class Feed:
    title: str
    site_url: str
    entries: list[Entry]


def check_count(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise Refusal(f"The feed lists more than {MOST_ENTRIES:,} entries.")


def iso_date(written: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        date = isoparse(written.strip())
        date = date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC)
        return date if date >= EARLIEST else None
    return None
