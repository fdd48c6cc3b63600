"""How much waits at each stage, for the workers that decide what to do next."""

from typing import NamedTuple

from ingest import sql
from ingest.models import Article, Stage

MOST_COUNTED = 500
_COUNTS = "SELECT " + ", ".join(
    f"(SELECT COUNT(*) FROM (SELECT 1 FROM {Article._meta.db_table}"
    f" WHERE stage = {stage.value} LIMIT {MOST_COUNTED}) AS waiting)"
    for stage in (Stage.FETCH, Stage.EXTRACT, Stage.GROUP)
)


class Waiting(NamedTuple):
    to_fetch: int
    to_extract: int
    to_group: int


def waiting_articles() -> Waiting:
    """It stops counting at MOST_COUNTED, so that asking costs the same under any backlog."""
    return Waiting(*sql.rows(_COUNTS)[0])
