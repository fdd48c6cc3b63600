"""Adding a source for someone who is waiting to hear whether it works."""

import time

from ingest.http import FetchPolicy
from ingest.models import Source
from ingest.roster import add_source, remove_source
from ingest.sources import check_source
from summarizer.errors import Refusal

PATIENCE = 45.0
POLL = 0.1


def add_and_check(url: str, policy: FetchPolicy, title: str = "") -> tuple[Source, bool]:
    """Finds the feed and stores its entries, and says whether the source is new.

    An address that does not work is refused and not kept. One whose host stays busy is left to the workers.
    """
    source, is_new = add_source(url, title)
    ends = time.monotonic() + PATIENCE
    while is_new and source.last_checked is None and time.monotonic() < ends:
        check_source(source, policy)
        if source.last_checked is None:
            time.sleep(POLL)
            source.refresh_from_db()
    if not is_new or not source.failures:
        return source, is_new
    twin = source.same_as
    remove_source(source)
    if twin:
        return twin, False
    raise Refusal(source.error)
