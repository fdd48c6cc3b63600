"""When a reader's daily e-mail is due."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

# After a longer outage, the next day's mail is nearer than the missed one.
MOST_LATE = timedelta(hours=12)


def latest_hour(now: datetime, hour: int, zone: str) -> tuple[date, datetime]:
    """The reader's day on which their hour last came, and that moment.

    An hour that the clocks skip comes when they have jumped; one that they repeat, the first time.
    """
    clock = ZoneInfo(zone or "UTC")
    day = now.astimezone(clock).date()
    while (moment := datetime.combine(day, time(hour), clock).astimezone(UTC)) > now:
        day -= timedelta(days=1)
    return day, moment


def day_due(now: datetime, hour: int, zone: str, last_day: date) -> date | None:
    day, moment = latest_hour(now, hour, zone)
    return day if day > last_day and now - moment < MOST_LATE else None
