"""Recording what a reader did, and learning from it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from django.db.models import F, QuerySet
from django.utils import timezone

from ingest.models import Article
from profiles.item import Item, article_item
from profiles.lessons import Deed, Deeds, Signal, with_deed
from profiles.models import Event, User
from profiles.store import Dossier, current_common, editing
from summarizer.analysis import Analysis

BATCH = 500
LARGEST_ID = 2**63 - 1


def record(
    user: User,
    article_ids: Iterable[int],
    signal: Signal,
    dwell: float | None = None,
    scroll: float | None = None,
    time: datetime | None = None,
) -> None:
    """Saying the same thing twice changes nothing. `dwell` is the seconds of one view so far.

    Unknown articles are ignored, and so is everything while the reader has paused learning.
    """
    with editing(user.pk) as dossier:
        deed = Deed((time or timezone.now()).timestamp(), dwell, scroll)
        if not dossier.choices.paused:
            _revise(user, dossier, article_ids, signal, lambda deeds: with_deed(deeds, signal, deed))


def retract(user: User, article_ids: Iterable[int], signal: Signal) -> None:
    """Undoes `record`: the profile is then as if that had never been said."""

    def without(deeds: Deeds) -> Deeds:
        return {kind: deed for kind, deed in deeds.items() if kind != signal}

    with editing(user.pk) as dossier:
        _revise(user, dossier, article_ids, signal, without)


def items_of(articles: QuerySet[Article]) -> Iterator[tuple[Item, Analysis]]:
    """Those of the articles that have been analysed and filed."""
    needed = ("title", "text", "language", "outlet", "published", "analysis_version", "stored_analysis")
    filed = articles.only(*needed).annotate(category=F("filing__category__name"))
    for article in filed.iterator(200):
        if article.category is not None:
            analysis, published = article.analysis(), article.published.timestamp()
            yield article_item(article.pk, analysis, article.category, article.outlet, published), analysis


def _revise(
    user: User, dossier: Dossier, article_ids: Iterable[int], signal: Signal, change: Callable[[Deeds], Deeds]
) -> None:
    remaining = iter({article for article in article_ids if 0 < article <= LARGEST_ID})
    while batch := list(islice(remaining, BATCH)):
        before: dict[int, dict[Signal, Deed]] = defaultdict(dict)
        credited = {}
        for event in Event.objects.filter(user=user, article_id__in=batch):
            before[event.article_id][Signal(event.kind)] = Deed(
                event.time.timestamp(), event.dwell, event.scroll
            )
            credited[event.article_id] = event.category
        after = {key: deeds for key in batch if (deeds := change(before[key])) != before[key]}
        if not after:
            continue
        rarity, events = current_common().rarity, []
        for filed, analysis in items_of(Article.objects.filter(pk__in=after).order_by("pk")):
            item = replace(filed, category=credited.get(filed.key) or filed.category)
            dossier.profile.learn(item, before[item.key], after[item.key], rarity)
            dossier.notebook.note(item, analysis.title, analysis.word_for, after[item.key])
            if deed := after[item.key].get(signal):
                events.append(_event(user, item, signal, deed))
        if stale := [key for key in after if signal in before[key]]:
            Event.objects.filter(user=user, article_id__in=stale, kind=signal).delete()
        Event.objects.bulk_create(events)


def _event(user: User, item: Item, signal: Signal, deed: Deed) -> Event:
    time = datetime.fromtimestamp(deed.time, UTC)
    return Event(
        user=user,
        article_id=item.key,
        kind=signal,
        time=time,
        dwell=deed.dwell,
        scroll=deed.scroll,
        category=item.category,
    )
