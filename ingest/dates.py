"""Dates as publishers write them, where feedparser would misread them or give up."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

OFFSETS = {
    "WEST": "+0100",
    "BST": "+0100",
    "CET": "+0100",
    "MEZ": "+0100",
    "MESZ": "+0200",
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
"""feedparser takes these zones for UTC."""
# How the names begin in English, German, French, Spanish, Portuguese, Italian, Dutch and Scandinavian.
MONTHS = {
    "Jan": "jan|jän|ene|gen",
    "Feb": "feb|f[eé]v",
    "Mar": "mar|mär|mrz|maart|mrt",
    "Apr": "a[pbv]r",
    "May": "ma[yijg]|mei",
    "Jun": "jun|juin|giu",
    "Jul": "jul|juil|lug",
    "Aug": "aug|ao[uû]|ago",
    "Sep": "se[pt]",
    "Oct": "o[ckut]t",
    "Nov": "nov",
    "Dec": "d[eé][czs]|dic",
}
LONGEST = 100

_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)", r"(?P<month>[^\W\d]{3,})\.?", r"(?P<year>\d{4}|\d\d)"
# 05/01/2027 is not among them: it could be in January or in May.
_ORDERS = [
    re.compile(rf"(?<![\w:]){order}(?![\d:])")
    for order in (
        rf"{_DAY}(?:\.|er|st|nd|rd|th)?[ -](?:de )?{_MONTH},?[ -](?:de )?{_YEAR}",
        rf"{_MONTH} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}",
        rf"(?P<year>\d{{4}})[/.-](?P<month>\d\d?)[/.-]{_DAY}",
        rf"{_DAY}\.(?P<month>\d\d?)\.(?P<year>\d{{4}})",
    )
]
_TIME = re.compile(r"(\d\d?)(:\d\d(?::\d\d)?) ?(?:([ap])\.?m\b\.?)? ?(?:(?:gmt|utc)(?=[+-]))?([\w:+-]*)")
_NUMBER_FIRST = re.compile(r"\d{4}[/.]|\d\d?[/.: ]|\d\d-\d\d-\d{4}")


def is_misread(written: str) -> bool:
    """By feedparser, which takes 2027/05/03 for the first of January, and 21-05-2027 for a day in 2021."""
    return written.rpartition(" ")[2].upper() in OFFSETS or bool(_NUMBER_FIRST.match(written))


def unusual_date(written: str) -> datetime | None:
    written = " ".join(written[:LONGEST].lower().split())
    for order in _ORDERS:
        if (found := order.search(written)) and (month := _month(found["month"])):
            try:
                time = _time(written.replace(found[0], ""))
                date = parsedate_to_datetime(f"{found['day']} {month} {found['year']} {time}")
                return date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC)
            except ValueError, OverflowError:
                return None
    return None


def _month(written: str) -> str:
    if written.isdecimal():
        return dict(enumerate(MONTHS, 1)).get(int(written), "")
    return next((month for month, beginnings in MONTHS.items() if re.match(beginnings, written)), "")


def _time(written: str) -> str:
    """As RFC 822 has it."""
    if not (found := _TIME.search(written)):
        return "00:00"
    hour, rest, half, zone = found.groups()
    if offset := re.fullmatch(r"([+-])(\d\d?):?(\d\d)?", zone):
        zone = f"{offset[1]}{offset[2]:0>2}{offset[3] or '00'}"
    return f"{int(hour) % 12 + 12 * (half == 'p') if half else hour}{rest} {OFFSETS.get(zone.upper(), zone)}"
