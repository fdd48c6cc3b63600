"""The latest survey, decoded once in each process."""

from datetime import datetime
from functools import lru_cache

import msgspec

from stories.models import WordSurvey
from stories.words.findings import Findings


def current_findings() -> Findings:
    return _decoded(WordSurvey.objects.values_list("taken", flat=True).first())


@lru_cache(maxsize=1)
def _decoded(taken: datetime | None) -> Findings:
    stored = taken and WordSurvey.objects.values_list("findings", flat=True).first()
    return msgspec.msgpack.decode(stored, type=Findings) if stored else Findings()
