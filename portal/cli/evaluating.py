"""`evaluate`'s tasks: each reads its records and gives a row of measures."""

import time
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from statistics import fmean
from typing import Annotated

import msgspec
from tqdm import tqdm

from portal.cli.summarizing import Request, Text, analysed, prepared
from stories.grouping import group
from stories.grouping.records import ArticleRecord
from summarizer import Brief, summarize_coverage
from summarizer.coverage import Coverage
from summarizer.errors import naming
from summarizer.evaluation.grouping import b_cubed
from summarizer.evaluation.nuggets import Timed, measure_updates
from summarizer.evaluation.summaries import References
from summarizer.languages import detect_language

Row = dict[str, float]
NOT_EMPTY = msgspec.Meta(min_length=1)


class Referenced(Request):
    references: Annotated[list[str], NOT_EMPTY]


class Grouped(ArticleRecord, kw_only=True):
    story: str | int


class Dated(Text, kw_only=True):
    published: datetime


class Said(msgspec.Struct):
    time: datetime
    text: str


class Timeline(msgspec.Struct):
    documents: Annotated[list[Dated], NOT_EMPTY]
    nuggets: Annotated[list[Said], NOT_EMPTY]
    language: str | None = None


def score_summaries(records: Sequence[tuple[str, Referenced]], brief: Brief) -> Row:
    # Once untimed, so that loading the method's libraries is not charged to the records.
    for place, _, coverage, own in prepared(records[:1], brief):
        with naming(place):
            summarize_coverage(coverage, own)
    rows, measuring, started = [], 0.0, time.process_time()
    for place, record, coverage, own in _progress(prepared(records, brief), len(records), brief.method):
        with naming(place):
            summary = summarize_coverage(coverage, own)
            made = time.process_time()
            rows.append(References(record.references, coverage).measure(summary))
            measuring += time.process_time() - made
    return _means(rows) | {"cpu_ms": 1000 * (time.process_time() - started - measuring) / len(records)}


def score_grouping(records: Sequence[tuple[str, Grouped]]) -> Row:
    started = time.process_time()
    found = group(record.arrival(place) for place, record in records)
    spent = time.process_time() - started
    overlap = b_cubed(found, [record.story for _, record in records])
    return {"bcubed_f1": overlap.f1, **overlap._asdict(), "cpu_ms": 1000 * spent / len(records)}


def score_updates(records: Sequence[tuple[str, Timeline]], brief: Brief, half_life: timedelta) -> Row:
    rows = []
    for place, timeline in _progress(records, len(records), brief.method):
        with naming(place):
            language = timeline.language or detect_language(timeline.documents[0].text)
            nuggets = [Timed(_aware(nugget.time), nugget.text) for nugget in timeline.nuggets]
            updates = _updates(timeline, brief)
            words = sum(len(update.text.split()) for update in updates)
            rows.append(measure_updates(updates, nuggets, half_life, language) | {"words": words})
    return _means(rows)


def _updates(timeline: Timeline, brief: Brief) -> list[Timed]:
    """What a reader is told who comes back for each document, having read all those before it."""
    in_order = sorted(timeline.documents, key=lambda document: _aware(document.published))
    documents = analysed(in_order, timeline.language)
    return [
        Timed(_aware(dated.published), summary.text)
        for number, dated in enumerate(in_order)
        if (summary := summarize_coverage(Coverage([documents[number]], documents[:number]), brief)).sentences
    ]


def _aware(moment: datetime) -> datetime:
    return moment.replace(tzinfo=moment.tzinfo or UTC)


def _means(rows: Sequence[Row]) -> Row:
    return {name: fmean(row[name] for row in rows) for name in rows[0]}


def _progress[Item](items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    return tqdm(items, label, total, leave=False, disable=None, unit=" records")
