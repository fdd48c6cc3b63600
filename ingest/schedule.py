"""When to ask again."""

from collections.abc import Sequence
from datetime import datetime, timedelta

SHORTEST_WAIT = timedelta(minutes=10)
USUAL_WAIT = timedelta(hours=1)
LONGEST_WAIT = timedelta(hours=12)
RECENT_ENTRIES = 10
OFFLINE_WAIT = timedelta(minutes=2)
PAGE_RETRIES = (timedelta(minutes=5), timedelta(minutes=30), timedelta(hours=3), timedelta(hours=12))


def after_success(newest: Sequence[datetime], now: datetime) -> timedelta:
    """Half the recent gap between entries. The silence since the last one counts, so a feed can go quiet."""
    if not newest:
        return USUAL_WAIT
    usual_gap = (now - min(newest)) / len(newest)
    # A quiet feed that has just spoken may be waking up.
    return min(max(min(usual_gap / 2, now - max(newest) + USUAL_WAIT), SHORTEST_WAIT), LONGEST_WAIT)


def after_failure(failures: int, offline: bool) -> timedelta:
    """Doubles with each failure in a row. Being offline is not the source's fault, and costs it nothing."""
    return OFFLINE_WAIT if offline else min(SHORTEST_WAIT * (1 << min(failures - 1, 10)), LONGEST_WAIT)


def next_try(tries: int, asked: datetime | None, now: datetime) -> datetime | None:
    """For a page or a picture that has failed this many times. None is to give up."""
    if tries > len(PAGE_RETRIES):
        return None
    return max(asked, now + timedelta(seconds=1)) if asked else now + PAGE_RETRIES[max(tries, 1) - 1]
