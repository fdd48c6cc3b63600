"""Recording what a reader did, and learning from it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from ingest.models import Article
from profiles.item import Item, article_item
from profiles.lessons import Deed, Deeds, Signal, with_deed
from profiles.models import Event, User
from profiles.store import Dossier, current_common, editing
from summarizer.analysis import Analysis

BATCH = 200
LARGEST_ID = 2**63 - 1


class Act(NamedTuple):
    article: int
    signal: Signal
    dwell: float | None = None
    """The seconds of one view so far."""
    scroll: float | None = None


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


def items_of(articles: QuerySet[Article]) -> Iterator[tuple[Item, Analysis]]:
    """Those of the articles that have been analysed and filed."""
    needed = ("title", "text", "language", "outlet", "published", "analysis_version", "stored_analysis")
    filed = articles.only(*needed).annotate(category=F("filing__category__name"))
    for article in filed.iterator(200):
        if article.category is not None:
            analysis, published = article.analysis(), article.published.timestamp()
            yield article_item(article.pk, analysis, article.category, article.outlet, published), analysis


def _revise(user: User, dossier: Dossier, acts: Iterable[Act], change: Callable[[Deeds, Act], Deeds]) -> None:
    remaining = (act for act in acts if 0 < act.article <= LARGEST_ID)
    while batch := list(islice(remaining, BATCH)):
        stored = list(Event.objects.filter(user=user, article_id__in={act.article for act in batch}))
        if not (steps := list(_steps(stored, batch, change))):
            continue
        credited = {event.article_id: event.category for event in stored}
        filed = {
            item.key: (replace(item, category=credited.get(item.key) or item.category), analysis)
            for item, analysis in items_of(Article.objects.filter(pk__in={act.article for act, *_ in steps}))
        }
        rarity, events = current_common().rarity, {}
        for act, before, after in steps:
            if act.article in filed:
                item, analysis = filed[act.article]
                dossier.profile.learn(item, before, after, rarity)
                dossier.notebook.note(item, analysis.title, analysis.word_for, after)
                if deed := after.get(act.signal):
                    events[act.article, act.signal] = _event(user, item, act.signal, deed)
        changed = {(act.article, act.signal) for act, *_ in steps}
        if stale := [event.pk for event in stored if (event.article_id, event.kind) in changed]:
            Event.objects.filter(pk__in=stale).delete()
        Event.objects.bulk_create(events.values())


def _steps(
    stored: Iterable[Event], acts: Iterable[Act], change: Callable[[Deeds, Act], Deeds]
) -> Iterator[tuple[Act, Deeds, Deeds]]:
    """Each act that changes anything, with its article's deeds before and after."""
    deeds: dict[int, dict[Signal, Deed]] = defaultdict(dict)
    for event in stored:
        deeds[event.article_id][Signal(event.kind)] = Deed(event.time.timestamp(), event.dwell, event.scroll)
    for act in acts:
        before = deeds[act.article]
        if (after := change(before, act)) != before:
            deeds[act.article] = dict(after)
            yield act, before, after


def _event(user: User, item: Item, signal: Signal, deed: Deed) -> Event:
    time = datetime.fromtimestamp(deed.time, UTC)
    return Event(
        user_id=user.pk,
        article_id=item.key,
        kind=signal,
        time=time,
        dwell=deed.dwell,
        scroll=deed.scroll,
        category=item.category,
    )
