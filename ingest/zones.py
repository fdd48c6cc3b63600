"""Time zones that publishers name in RSS dates, and that feedparser would take for UTC."""

from email.utils import parsedate_to_datetime
from time import struct_time

OFFSETS = {
    "WEST": "+0100",
    "BST": "+0100",
    "CET": "+0100",
    "CEST": "+0200",
    "EET": "+0200",
    "SAST": "+0200",
    "EEST": "+0300",
    "MSK": "+0300",
    "HKT": "+0800",
    "SGT": "+0800",
    "AWST": "+0800",
    "JST": "+0900",
    "KST": "+0900",
    "AEST": "+1000",
    "AEDT": "+1100",
    "NZST": "+1200",
    "NZDT": "+1300",
}


def date_in_named_zone(written: str) -> struct_time | None:
    """A date handler for feedparser, which tries its own when this gives nothing or raises ValueError."""
    date, _, zone = written.strip().rpartition(" ")
    offset = OFFSETS.get(zone.upper())
    return parsedate_to_datetime(f"{date} {offset}").utctimetuple() if offset else None
