"""An article as `nutgraf cluster` is given it."""

import re
from datetime import UTC
from typing import Annotated, Any

import msgspec
from dateutil import parser

from stories.grouping.fingerprints import Arrival
from summarizer.analysis import analyse
from summarizer.errors import Refusal

Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e11)]
DAY_OR_MONTH_FIRST = re.compile(r"\b(0?[1-9]|1[0-2])[-/.](?!\1\b)(?:0?[1-9]|1[0-2])[-/.]\d{2}")


class ArticleRecord(msgspec.Struct):
    text: str
    id: Any = None
    title: str | None = None
    language: str | None = None
    source: str | int | None = None
    published: str | Seconds | None = None
    """A date, which is in UTC unless it says otherwise, or seconds since 1970."""

    def arrival(self, place: str) -> Arrival:
        try:
            analysis = analyse(self.text, self.title or "", self.language)
            return Arrival(analysis, str(self.source or ""), self._timestamp())
        except Refusal as refusal:
            raise Refusal(f"{place}: {refusal}") from refusal

    def _timestamp(self) -> float | None:
        if not isinstance(self.published, str):
            return self.published
        if not (written := self.published.strip()):
            return None
        if DAY_OR_MONTH_FIRST.match(written):
            raise Refusal(f"“{written[:40]}” could be either of two days. Write it like 2025-03-01.")
        try:
            moment = parser.parse(written[:100])
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        except (ValueError, OverflowError) as error:
            raise Refusal(f"“{written[:40]}” is not a date such as 2025-03-01T09:30:00Z.") from error
