"""Periodic work that keeps what is common to all readers up to date."""

from datetime import timedelta
from itertools import groupby

from django.db.models import Max
from django.utils import timezone

from ingest.models import Article, Stage
from profiles.choices import Choices
from profiles.groups import form_groups
from profiles.interests import Interests
from profiles.lessons import OPENINGS, Deed, Signal
from profiles.models import Event, StoredCommon, StoredProfile
from profiles.popularity import FEWEST_READERS, Attention
from profiles.rarity import ARTICLES_SAMPLED, rarity_among
from profiles.reading import items_of
from profiles.replay import Replay
from profiles.store import current_common, decoded, follow_moves, update_common
from profiles.themes import themes_among

MOST_EVENTS = 50_000
POPULAR_WITHIN = timedelta(days=2)
REFIT_ON = timedelta(days=14)
READERS_REFITTED = 200
SITTING = 30 * 60
"""Seconds. The site keeps no record of pages, so what a reader did within this time stands for one."""


def words_need_counting() -> bool:
    """Once a tenth of the sample is new."""
    sample = _latest_articles()
    counted: int = StoredCommon.objects.aggregate(newest=Max("newest_article", default=0))["newest"]
    return sum(article > counted for article in sample) > len(sample) / 10


def count_words() -> None:
    if words_need_counting():
        sample = _latest_articles()
        items = [item for item, _ in items_of(sample)]
        rarity = rarity_among(items)
        update_common(rarity=rarity, themes=themes_among(items, rarity))
        StoredCommon.objects.update(newest_article=sample[0])


def _latest_articles() -> list[int]:
    ready = Article.objects.filter(stage=Stage.READY).order_by("-pk")
    return list(ready.values_list("pk", flat=True)[:ARTICLES_SAMPLED])


def count_attention() -> None:
    recent = Event.objects.filter(
        time__gte=timezone.now() - POPULAR_WITHIN, kind__in=(*OPENINGS, Signal.SKIP)
    )
    latest = Event.objects.filter(pk__in=recent.order_by("-time")[:MOST_EVENTS])
    events = latest.order_by("time").values_list("user", "article", "kind", "time")
    attention: dict[int, Attention] = {}
    opened: dict[tuple[int, int], bool] = {}
    for user, article, kind, time in events.iterator():
        if not opened.get((user, article)):
            first_sight, opens = (user, article) not in opened, kind != Signal.SKIP
            attention[article] = attention.get(article, Attention()).plus(
                time.timestamp(), opens, first_sight
            )
            opened[user, article] = opens
    update_common(attention={key: paid for key, paid in attention.items() if paid.readers >= FEWEST_READERS})


def group_readers() -> None:
    stored = StoredProfile.objects.order_by("-pk").values_list("choices", "interests")
    moves = current_common().moves

    def interests_in(choices: bytes | memoryview, encoded: bytes | memoryview) -> Interests:
        follow_moves(decoded(choices, Choices), interests := decoded(encoded, Interests), moves)
        return interests

    update_common(groups=form_groups(interests_in(*row) for row in stored.iterator(200)))


def refit_weights() -> None:
    """Replays some readers' last two weeks, so that each page is judged by what was known before it."""
    recent = Event.objects.filter(time__gte=timezone.now() - REFIT_ON, kind__in=(Signal.READ, Signal.SKIP))
    latest = recent.order_by("-time").values_list("user", flat=True)[:MOST_EVENTS]
    readers = list(dict.fromkeys(latest))[:READERS_REFITTED]
    if len(readers) < FEWEST_READERS:
        update_common(weights={})
        return
    events = list(recent.filter(user__in=readers).order_by("-time")[:MOST_EVENTS])
    replay, articles = Replay(), sorted({event.article_id for event in events})
    for item, _ in items_of(articles):
        replay.publish(item)

    def sitting(event: Event) -> tuple[float, int]:
        return event.time.timestamp() // SITTING * SITTING, event.user_id

    known = sorted((event for event in events if event.article_id in replay.items), key=sitting)
    for (time, reader), group in groupby(known, sitting):
        deeds = list(group)
        reads = {
            each.article_id: Deed(time, each.dwell, each.scroll) for each in deeds if each.kind == Signal.READ
        }
        replay.page(reader, sorted({each.article_id for each in deeds}), reads, time + SITTING)
    update_common(weights=replay.fitted_weights())


CHORES = {
    count_words: timedelta(minutes=10),
    count_attention: timedelta(minutes=2),
    group_readers: timedelta(hours=1),
    refit_weights: timedelta(days=1),
}
HEAVY_WHEN = {count_words: words_need_counting}
