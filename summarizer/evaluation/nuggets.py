"""Updates against timestamped nuggets: the facts that a reader should have been told, and when."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from summarizer.terms import stems_of

TOLD_FROM_SHARE = 0.5


class Timed(NamedTuple):
    time: datetime
    text: str


def measure_updates(
    updates: Sequence[Timed], nuggets: Sequence[Timed], half_life: timedelta, language: str
) -> dict[str, float]:
    """The first update with half of a nugget's keywords tells it. Its credit halves each `half_life` late."""
    said = [(update.time, set(stems_of(update.text, language))) for update in sorted(updates)]
    credits, useful = [], set()
    for nugget in nuggets:
        wanted = set(stems_of(nugget.text, language))
        for number, (time, stems) in enumerate(said):
            if wanted and len(wanted & stems) >= TOLD_FROM_SHARE * len(wanted):
                credits.append(0.5 ** max(0, (time - nugget.time) / half_life))
                useful.add(number)
                break
    return {
        "nugget_recall": len(credits) / len(nuggets),
        "timely_recall": sum(credits) / len(nuggets),
        "update_precision": len(useful) / (len(updates) or 1),
    }
