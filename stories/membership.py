"""Recording which story each article belongs to."""

import threading
from collections.abc import Sequence
from datetime import timedelta
from itertools import batched

from django.db import transaction
from django.utils import timezone

from ingest.models import Article
from stories.grouping import Placement
from stories.grouping.grouper import BATCH
from stories.links import redirect_emptied
from stories.memory import Memory, checksum_of, fingerprint_of, stored_placements
from stories.models import Membership, Story
from stories.revisions import current_moment, ensure_counter, next_revision, touch_articles
from stories.search.index import search_entries, store_entries

OPEN_FOR = timedelta(days=4)
"""How long after its publication an article can still be joined by another, or be moved."""
LATECOMERS_OPEN_FOR = timedelta(hours=2)
"""A new source brings old articles, which may belong together."""

_lock = threading.Lock()
_memory: Memory | None = None


def group_articles(articles: Sequence[Article]) -> None:
    """Also makes them searchable. An article that was revised comes through again.

    Call this outside any transaction: it thinks first, and then writes in a short one of its own.
    """
    for arrivals in batched(articles, BATCH):
        if still_open := _without_closed(arrivals):
            batch = Batch(still_open)
            with _lock:
                while not batch.attempt(_current_memory()):
                    pass


def _without_closed(articles: Sequence[Article]) -> list[Article]:
    """An old article stays in its story whatever its revision says, and is only indexed again."""
    grouped = Membership.objects.filter(article__in=articles)
    closed = set(grouped.exclude(open_until__gt=timezone.now()).values_list("pk", flat=True))
    if entries := search_entries(article for article in articles if article.pk in closed):
        with transaction.atomic():
            touch_articles(closed)
            store_entries(entries)
    return [article for article in articles if article.pk not in closed]


def _current_memory() -> Memory:
    global _memory
    if not _memory:
        ensure_counter()
    _memory = _memory.caught_up() if _memory else Memory(current_moment())
    return _memory


class Batch:
    def __init__(self, articles: Sequence[Article]) -> None:
        self.articles = {article.pk: article for article in articles}
        self.fingerprints = {key: fingerprint_of(article) for key, article in self.articles.items()}
        self.checksums = {key: checksum_of(article) for key, article in self.articles.items()}
        self.entries = search_entries(articles)

    def attempt(self, memory: Memory) -> bool:
        """False, with nothing changed, if an editor or another worker moved articles in the meantime."""
        grouper = memory.grouper
        memory.doubtful.update(self.articles)
        memory.checksums.update(self.checksums)
        grouper.hold(self.fingerprints)
        for key, placement in stored_placements(self.articles).items():
            grouper.place(key, placement)
        assumed = {key: was for key, was in grouper.regroup(self.articles).items() if was.story > 0}
        looked_at = assumed.keys() | self.articles.keys()
        memory.doubtful.update(looked_at)
        decided = {key: grouper.placements[key] for key in looked_at}
        with transaction.atomic():
            revision = next_revision()
            if stored_placements(looked_at) != assumed or _overtaken(memory):
                return False
            changes = {
                key: placement
                for key, placement in decided.items()
                if key in self.articles or placement != assumed[key]
            }
            self._write(changes, assumed, revision)
        memory.doubtful = set(changes)
        return True

    def _write(self, changes: dict[int, Placement], before: dict[int, Placement], revision: int) -> None:
        started = sorted({each.story for each in changes.values() if each.story < 0}, reverse=True)
        created = Story.objects.bulk_create(Story() for _ in started)
        ids = {draft: story.pk for draft, story in zip(started, created, strict=True)}
        members = {
            key: Membership(article_id=key, story_id=ids.get(story, story), copy_of=copy_of)
            for key, (story, copy_of, _) in changes.items()
        }
        at_least = timezone.now() + LATECOMERS_OPEN_FOR
        for key, article in self.articles.items():
            members[key].open_until = max(article.published + OPEN_FOR, at_least)
            members[key].checksum = self.checksums[key]
        Membership.objects.bulk_create(
            [members[key] for key in self.articles],
            update_conflicts=True,
            unique_fields=["article"],
            update_fields=["story", "copy_of", "open_until", "checksum"],
        )
        moved = [member for key, member in members.items() if key not in self.articles]
        Membership.objects.bulk_update(moved, ["story", "copy_of"])
        moves = [(before[key].story, member.story_id) for key, member in members.items() if key in before]
        redirect_emptied(moves)
        store_entries(self.entries)
        touched = {member.story_id for member in members.values()} | {left for left, _ in moves}
        Story.objects.filter(pk__in=touched).update(revision=revision)


def _overtaken(memory: Memory) -> bool:
    """Whether another worker has grouped articles that were not taken into account."""
    touched = Story.objects.filter(revision__gt=memory.moment.number)
    members = Membership.objects.filter(story__in=touched, open_until__gt=timezone.now())
    return any(key not in memory.checksums for key in members.values_list("pk", flat=True))
