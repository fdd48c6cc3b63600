"""Recording what a reader did, and learning from it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import batched
from typing import NamedTuple

from django.utils import timezone

from ingest.models import Article
from ingest.sql import LARGEST_ID, aware, listed, moment, rows
from profiles.item import Item, article_item
from profiles.lessons import Deed, Deeds, Signal, with_deed
from profiles.models import User
from profiles.store import Dossier, current_common, editing
from summarizer.analysis import Analysis

BATCH = 200
FILED = """
    SELECT article.id, title, text, article.language, outlet, published, analysis_version, stored_analysis,
        category.name AS category
    FROM ingest_article AS article JOIN categorizer_filing ON article_id = article.id
    JOIN categorizer_category AS category ON category.id = category_id
"""
EVENT = "article_id, kind, time, dwell, scroll, category"


class Act(NamedTuple):
    article: int
    signal: Signal
    dwell: float | None = None
    """The seconds of one view so far."""
    scroll: float | None = None


class _Logged(NamedTuple):
    """A row of Event."""

    deed: Deed
    category: str


_Log = dict[tuple[int, Signal], _Logged]


def record(
    user: User,
    article_ids: Iterable[int],
    signal: Signal,
    dwell: float | None = None,
    scroll: float | None = None,
    time: datetime | None = None,
) -> None:
    record_all(user, acts_on(article_ids, signal, dwell, scroll), time)


def acts_on(
    article_ids: Iterable[int], signal: Signal, dwell: float | None = None, scroll: float | None = None
) -> list[Act]:
    return [Act(article, signal, dwell, scroll) for article in sorted(set(article_ids))]


def record_all(user: User, acts: Iterable[Act], time: datetime | None = None) -> None:
    """In the order given, and with one write of the profile. Saying the same thing twice changes nothing.

    Unknown articles are ignored, and so is everything while the reader has paused learning.
    """
    with editing(user.pk) as dossier:
        now = (time or timezone.now()).timestamp()

        def with_act(deeds: Deeds, act: Act) -> Deeds:
            return with_deed(deeds, act.signal, Deed(now, act.dwell, act.scroll))

        if not dossier.choices.paused:
            _revise(user, dossier, acts, with_act)


def retract(user: User, article_ids: Iterable[int], signal: Signal) -> None:
    """Undoes `record`: the profile is then as if that had never been said."""

    def without(deeds: Deeds, act: Act) -> Deeds:
        return {kind: deed for kind, deed in deeds.items() if kind != act.signal}

    with editing(user.pk) as dossier:
        _revise(user, dossier, acts_on(article_ids, signal), without)


def items_of(article_ids: Iterable[int]) -> Iterator[tuple[Item, Analysis]]:
    """Those of the articles that have been analysed and filed."""
    for batch in batched(article_ids, BATCH):
        for article in Article.objects.raw(f"{FILED} WHERE article.id IN {listed(batch)}"):
            analysis, published = article.analysis(), article.published.timestamp()
            category = vars(article)["category"]
            yield article_item(article.pk, analysis, category, article.outlet, published), analysis


def _revise(user: User, dossier: Dossier, acts: Iterable[Act], change: Callable[[Deeds, Act], Deeds]) -> None:
    rarity = current_common().rarity
    possible = (act for act in acts if 0 < act.article <= LARGEST_ID)
    for batch in batched(possible, BATCH):
        stored = _read_log(user, {act.article for act in batch})
        steps = list(_steps(stored, batch, change))
        credited = {article: logged.category for (article, _), logged in stored.items()}
        filed = {
            item.key: (replace(item, category=credited.get(item.key) or item.category), analysis)
            for item, analysis in items_of({act.article for act, *_ in steps})
        }
        events = {}
        for act, before, after in steps:
            if act.article in filed:
                item, analysis = filed[act.article]
                dossier.profile.learn(item, before, after, rarity)
                dossier.notebook.note(item, analysis.title, analysis.word_for, after)
                if deed := after.get(act.signal):
                    events[act.article, act.signal] = _Logged(deed, item.category)
        _rewrite_log(user, stored.keys() & {(act.article, act.signal) for act, *_ in steps}, events)


def _steps(
    stored: _Log, acts: Iterable[Act], change: Callable[[Deeds, Act], Deeds]
) -> Iterator[tuple[Act, Deeds, Deeds]]:
    """Each act that changes anything, with its article's deeds before and after."""
    deeds: dict[int, dict[Signal, Deed]] = defaultdict(dict)
    for (article, signal), logged in stored.items():
        deeds[article][signal] = logged.deed
    for act in acts:
        before = deeds[act.article]
        if (after := change(before, act)) != before:
            deeds[act.article] = dict(after)
            yield act, before, after


def _read_log(user: User, articles: Iterable[int]) -> _Log:
    found = rows(
        f"SELECT {EVENT} FROM profiles_event WHERE user_id = %s AND article_id IN {listed(articles)}",
        [user.pk],
    )
    return {
        (article, Signal(kind)): _Logged(Deed(aware(time).timestamp(), dwell, scroll), category)
        for article, kind, time, dwell, scroll, category in found
    }


def _rewrite_log(user: User, stale: Iterable[tuple[int, Signal]], fresh: _Log) -> None:
    for article, signal in stale:
        rows(
            "DELETE FROM profiles_event WHERE user_id = %s AND article_id = %s AND kind = %s",
            [user.pk, article, signal.value],
        )
    values: list[object] = []
    for (article, signal), (deed, category) in fresh.items():
        time = moment(datetime.fromtimestamp(deed.time, UTC))
        values += user.pk, article, signal.value, time, deed.dwell, deed.scroll, category
    if values:
        places = ", ".join(["(%s, %s, %s, %s, %s, %s, %s)"] * len(fresh))
        rows(f"INSERT INTO profiles_event (user_id, {EVENT}) VALUES {places}", values)
