"""The latest survey, decoded once in each process."""

from datetime import datetime
from functools import lru_cache

import msgspec

from ingest.sql import rows
from stories.words.findings import Findings


def current_findings() -> Findings:
    [(taken,)] = rows("SELECT taken FROM stories_wordsurvey") or [(None,)]
    return _decoded(taken)


@lru_cache(maxsize=1)
def _decoded(taken: datetime | None) -> Findings:
    stored = taken and rows("SELECT findings FROM stories_wordsurvey")
    return msgspec.msgpack.decode(stored[0][0], type=Findings) if stored else Findings()
