"""Which items a reader has, and their state. Nothing here reads an article's text."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Set
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from portal.api.greader.asking import Call
from portal.api.greader.spelling import microseconds
from portal.editions.front_page import Section, in_section
from portal.editions.window import Window
from profiles.marks import Marks, marked
from stories.models import Membership, Story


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
        items = [recent.get(each.key) for each in compress(self.window.candidates.items, shown)]
        return [item for item in items if item and not sources.isdisjoint(item.articles.values())]

    @cached_property
    def starred(self) -> set[int]:
        stories = marked(self.user, "saved").values_list("article__membership__story", flat=True)
        return set(filter(None, stories))

    @cached_property
    def labelled(self) -> dict[str, set[int]]:
        stories = defaultdict(set)
        for name, story in self.user.labels.values_list("name", "article__membership__story"):
            if story:
                stories[name].add(story)
        return dict(stories)

    @cached_property
    def unread(self) -> set[int]:
        """A story that has left the front page counts as read, or apps would be flooded with the archive."""
        marks = marked(self.user, "read").filter(published__gte=self.window.oldest)
        read = self.window.stories_with(marks.values_list("article", flat=True))
        return self.window.stories.keys() - read

    def named(self, stories: Iterable[int]) -> list[Item]:
        """Of any age, in the order given. A story that is gone, or merged into another, is left out."""
        wanted, recent = list(stories), _recent(self.window)
        older = _archived([story for story in wanted if story not in recent])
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
    changed = Story.objects.filter(pk__in=window.stories.keys() - items.keys())
    for key, started in changed.values_list("pk", "started"):
        sources = sorted((report.id, report.source) for report in window.stories[key].reports)
        items[key] = Item(key, microseconds(started), dict(sources))
    _kept = window, items
    return items


def _archived(stories: list[int]) -> dict[int, Item]:
    members = Membership.objects.filter(story__in=stories).order_by("article")
    items: dict[int, Item] = {}
    for story, started, article, source in members.values_list(
        "story", "story__started", "article", "article__source"
    ):
        items.setdefault(story, Item(story, microseconds(started), {})).articles[article] = source
    return items
