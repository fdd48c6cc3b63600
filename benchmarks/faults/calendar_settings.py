"""The site's settings, with a clock that runs as many days ahead as a file in the data folder has bytes."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from portal.settings import *  # noqa: F403
from portal.settings import DATA_DIR

DAYS = DATA_DIR / "days"
DAYS.touch()
timezone.now = lambda: datetime.now(UTC) + timedelta(days=DAYS.stat().st_size)
