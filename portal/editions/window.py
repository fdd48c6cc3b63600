"""The recent stories, held in each process and brought up to date from the stories that changed."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property

from django.conf import settings
from django.utils import timezone

from portal.editions.coverages import forget_coverages
from portal.editions.story import CoveredStory, load_archived, load_stories, recategorized
from profiles.candidates import Candidates
from profiles.store import current_common
from stories.models import Membership, Story
from stories.revisions import Moment, current_moment

EXPIRE_EVERY = timedelta(minutes=10)
MOST_ARCHIVED = 1000


@dataclass(frozen=True)
class Window:
    """Its stories never change, so threads share it."""

    moment: Moment
    start: datetime
    moves: int
    """How many times categories had been renamed, merged or parted."""
    stories: dict[int, CoveredStory] = field(default_factory=dict)
    candidates: Candidates = field(default_factory=Candidates)
    archived: dict[int, CoveredStory] = field(default_factory=dict)
    """Older stories that someone has asked for. The next window keeps those that have not changed."""

    @cached_property
    def oldest(self) -> datetime:
        """A story that is still running may have articles from before the start."""
        return min((story.reports[0].published for story in self.stories.values()), default=self.start)

    @cached_property
    def newest(self) -> int:
        return max(self.candidates.row_of_article, default=0)

    def find(self, story_ids: Sequence[int]) -> list[CoveredStory]:
        """From the window or the archive, in the order given. An id without articles is left out."""
        found = {key: self.stories.get(key) or self.archived.get(key) for key in story_ids}
        if missing := [key for key, story in found.items() if story is None]:
            loaded = load_archived(missing)
            if len(self.archived) > MOST_ARCHIVED:
                self.archived.clear()
            self.archived.update(loaded)
            found.update(loaded)
        return [story for key in story_ids if (story := found[key])]

    def stories_with(self, article_ids: Iterable[int]) -> set[int]:
        return {self.candidates.items[row].key for row in self.candidates.rows_of(article_ids).tolist()}

    def holds(self, article_id: int) -> bool:
        return article_id in self.candidates.row_of_article


_lock = threading.Lock()
_window: Window | None = None


def current_window() -> Window:
    global _window
    start = timezone.now() - timedelta(days=settings.WINDOW_DAYS)
    with _lock:
        moment = current_moment()
        if _window is None or not moment.follows(_window.moment):
            forget_coverages()
            _window = _loaded(moment, start)
        elif moment != _window.moment or start > _window.start + EXPIRE_EVERY:
            _window = _updated(_after_moves(_window), moment, start)
        return _window


def _loaded(moment: Moment, start: datetime) -> Window:
    moves = len(current_common().moves)
    recent = Membership.objects.filter(article__published__gte=start).values_list("story", flat=True)
    stories = load_stories(set(recent))
    return Window(moment, start, moves, stories, Candidates(story.item for story in stories.values()))


def _after_moves(window: Window) -> Window:
    if (moves := len(current_common().moves)) == window.moves:
        return window
    stories = window.stories | recategorized(window.stories)
    items = (stories[item.key].item for item in window.candidates.items)
    return Window(window.moment, window.start, moves, stories, Candidates(items, window.candidates.keywords))


def _updated(window: Window, moment: Moment, start: datetime) -> Window:
    changed = Story.objects.filter(revision__gt=window.moment.number)
    stale = set(changed.values_list("id", flat=True))
    stale.update(key for key, story in window.stories.items() if story.reports[-1].published < start)
    # Relabelling a source changes its whole archive.
    recent = changed.filter(members__article__published__gte=start)
    fresh = load_stories(set(recent.values_list("id", flat=True)))
    kept = {key: story for key, story in window.stories.items() if key not in stale}
    candidates = window.candidates.changed([story.item for story in fresh.values()], stale - fresh.keys())
    archived = {key: story for key, story in window.archived.copy().items() if key not in stale}
    return Window(moment, start, window.moves, kept | fresh, candidates, archived)
