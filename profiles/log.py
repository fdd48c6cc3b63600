"""The records of a reading log, as `nutgraf replay` takes them."""

from datetime import UTC, datetime
from typing import Annotated

import msgspec

from profiles.item import article_item
from profiles.lessons import Deed, Signal
from profiles.replay import Replay
from summarizer.analysis import analyse
from summarizer.errors import Refusal

Id = str | int
Time = datetime | Annotated[float, msgspec.Meta(ge=-1e11, le=1e11)]
"""ISO 8601, taken as UTC if it names no zone, or seconds since the epoch."""
MOST_SHOWN = 10_000


class Opening(msgspec.Struct):
    article: Id
    dwell: float | None = None
    scroll: float | None = None


class ArticleRecord(msgspec.Struct, tag="article"):
    id: Id
    published: Time | None = None
    title: str | None = None
    text: str | None = None
    category: str | None = None
    language: str | None = None
    source: str | None = None


class ReadRecord(Opening, tag="read", kw_only=True):
    reader: Id
    time: Time


class PageRecord(msgspec.Struct, tag="page"):
    reader: Id
    time: Time
    shown: Annotated[list[Id], msgspec.Meta(max_length=MOST_SHOWN)]
    reads: list[Opening] | None = None
    id: Id | None = None


Record = ArticleRecord | ReadRecord | PageRecord


class Log:
    def __init__(self, alone: bool = False) -> None:
        self.replay = Replay(alone)
        self._keys: dict[str, int] = {}
        self._now = 0.0

    def take(self, record: Record) -> dict[str, object] | None:
        """The answer, if the record is a question."""
        if isinstance(record, ArticleRecord):
            self._publish(record)
            return None
        reader, now = str(record.reader), _seconds(record.time)
        self._now = now
        if isinstance(record, ReadRecord):
            self.replay.record(
                reader, self._key(record.article), Signal.READ, Deed(now, record.dwell, record.scroll)
            )
            return None
        shown = [self._key(article) for article in record.shown]
        if record.reads is None:
            return {"id": record.id, "scores": self.replay.scores(reader, shown, now)}
        reads = {self._key(read.article): Deed(now, read.dwell, read.scroll) for read in record.reads}
        self.replay.page(reader, list(dict.fromkeys(shown)), reads, now)
        return None

    def _publish(self, record: ArticleRecord) -> None:
        key = self._keys.setdefault(str(record.id), len(self._keys))
        analysis = analyse(record.text or "", record.title or "", record.language or None)
        published = self._now if record.published is None else _seconds(record.published)
        self.replay.publish(
            article_item(key, analysis, record.category or "", record.source or "", published)
        )

    def _key(self, article: Id) -> int:
        if (key := self._keys.get(str(article))) is None:
            raise Refusal(f"no earlier line has the article {str(article)[:80]!r}.")
        return key


def _seconds(time: datetime | float) -> float:
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp() if isinstance(time, datetime) else time
