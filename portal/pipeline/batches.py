"""The steps that need no network: extracting, and then filing and grouping. Both take many rows at once."""

from portal.pipeline.jobs import run_batch
from portal.pipeline.leases import lease
from portal.pipeline.steps import EXTRACT, GROUP, extract_all, group_all

EXTRACTED_AT_ONCE = 20
GROUPED_AT_ONCE = 200


def extract_batch() -> int:
    """Returns how many articles it took."""
    return run_batch(EXTRACT, extract_all, EXTRACTED_AT_ONCE)


def group_batch() -> int:
    """Returns how many articles it took. Only one worker groups at a time."""
    if not GROUP.waiting().exists():
        return 0
    with lease("grouping") as tries:
        return run_batch(GROUP, group_all, GROUPED_AT_ONCE) if tries else 0


def process_fetched() -> None:
    """Takes the articles that need no network to the front page, in the calling thread. Errors escape."""
    while extract_batch():
        pass
    while group_batch():
        pass
