"""Which items a reader has, and their state. Nothing here reads an article's text."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Set
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from ingest.sql import aware, listed, rows
from portal.api.greader.asking import Call
from portal.api.greader.spelling import microseconds
from portal.editions.front_page import Section, in_section
from portal.editions.window import Window
from profiles.marks import Marks

SAVED_STORIES = """
    SELECT story_id FROM profiles_mark JOIN stories_membership USING (article_id)
    WHERE user_id = %s AND saved_at IS NOT NULL
"""
LABELLED_STORIES = """
    SELECT name, story_id FROM api_label JOIN stories_membership USING (article_id) WHERE user_id = %s
"""
MEMBERS = """
    SELECT story_id, started, article_id, source_id FROM stories_membership
    JOIN stories_story AS story ON story.id = story_id
    JOIN ingest_article AS article ON article.id = article_id
    WHERE story_id IN {} ORDER BY article_id
"""


class Item(NamedTuple):
    id: int
    arrived: int
    """In microseconds."""
    articles: dict[int, int]
    """The source of each, in the order in which they came to the site."""

    def lead(self, subscribed: Collection[int]) -> int:
        """The article whose feed, headline and text the item has. Later arrivals do not displace it."""
        for article, source in self.articles.items():
            if source in subscribed:
                return article
        return next(iter(self.articles))

    def feed(self, subscribed: Collection[int]) -> int:
        return self.articles[self.lead(subscribed)]


class Items:
    def __init__(self, call: Call) -> None:
        self.call, self.user, self.window = call, call.user, call.edition.window

    @cached_property
    def listed(self) -> list[Item]:
        """The front page's stories, read ones included."""
        return self.covered_by(self.call.subscriptions.sources)

    def covered_by(self, sources: Set[int]) -> list[Item]:
        """Those of the front page's stories that have an article from any of the sources."""
        shown = in_section(self.call.edition, Section(with_read=True), Marks()).tolist()
        recent = _recent(self.window)
        covered = compress(self.window.candidates.items, shown)
        return [
            item
            for each in covered
            if not sources.isdisjoint(each.sources) and (item := recent.get(each.key))
        ]

    @cached_property
    def starred(self) -> set[int]:
        return {story for (story,) in rows(SAVED_STORIES, [self.user.pk])}

    @cached_property
    def labelled(self) -> dict[str, set[int]]:
        stories = defaultdict(set)
        for name, story in rows(LABELLED_STORIES, [self.user.pk]):
            stories[name].add(story)
        return dict(stories)

    @cached_property
    def unread(self) -> set[int]:
        return self.unread_given(Marks.since(self.user, self.window.oldest))

    def unread_given(self, marks: Marks) -> set[int]:
        """A story that has left the front page counts as read, or apps would be flooded with the archive."""
        return self.window.stories.keys() - self.window.stories_with(marks.read)

    def named(self, stories: Iterable[int]) -> list[Item]:
        """Of any age, in the order given. A story that is gone, or merged into another, is left out."""
        wanted, recent = list(stories), _recent(self.window)
        older = _stored([story for story in wanted if story not in recent])
        return [item for story in wanted if (item := recent.get(story) or older.get(story))]


_kept: tuple[Window | None, dict[int, Item]] = (None, {})


def _recent(window: Window) -> dict[int, Item]:
    """All readers share these. When the window moves on, only the stories that changed are read again."""
    global _kept
    before, known = _kept
    if before is window:
        return known
    earlier = before.stories if before else {}
    items = {
        key: known[key] for key, story in window.stories.items() if earlier.get(key) is story and key in known
    }
    items |= _stored(window.stories.keys() - items.keys())
    _kept = window, items
    return items


def _stored(stories: Collection[int]) -> dict[int, Item]:
    items: dict[int, Item] = {}
    for story, started, article, source in rows(MEMBERS.format(listed(stories))) if stories else ():
        item = items.setdefault(story, Item(story, microseconds(aware(started)), {}))
        item.articles[article] = source
    return items
