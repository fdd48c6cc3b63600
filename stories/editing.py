"""Editors' merges and splits. They pin the articles concerned, so that grouping never overrules them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction

from stories.links import redirect_emptied, resolve_story
from stories.models import Membership, Story
from stories.revisions import next_revision, touch
from summarizer.errors import Refusal

Placements = list[tuple[int, int, bool]]
"""For each article: its id, its story, and whether it is pinned there. It survives a trip through JSON."""


class Edit(NamedTuple):
    story: int
    """The merged story, or the one that was split off."""
    before: Placements
    """What `restore_placements` needs to undo the edit."""


@transaction.atomic
def merge_stories(story_ids: Iterable[int]) -> Edit:
    """The oldest story keeps its id, and the others lead to it."""
    next_revision()
    stories = [_placements(story) for story in story_ids]
    before = sorted({placement for placements in stories for placement in placements})
    distinct = {story for _, story, _ in before}
    if len(distinct) < 2:
        raise Refusal("Choose at least two different stories to merge.")
    kept = min(distinct)
    restore_placements([(article, kept, True) for article, _, _ in before])
    return Edit(kept, before)


@transaction.atomic
def split_story(story_id: int, article_ids: Iterable[int]) -> Edit:
    """Those articles become a story of their own."""
    next_revision()
    before, leaving = _placements(story_id), set(article_ids)
    members = {article for article, _, _ in before}
    if not leaving <= members:
        raise Refusal("Some of those articles are no longer in this story. Reload the page and choose again.")
    if not leaving or leaving == members:
        raise Refusal("Choose some of the story’s articles to split off, and leave at least one.")
    new = Story.objects.create().pk
    restore_placements([(article, new if article in leaving else old, True) for article, old, _ in before])
    return Edit(new, before)


@transaction.atomic
def restore_placements(placements: Placements) -> Placements:
    """Undoes an edit, and returns what would redo it. Articles that came later stay where they are."""
    next_revision()
    wanted = {article: (story, pinned) for article, story, pinned in placements}
    before = list(Membership.objects.filter(article__in=wanted).values_list("article", "story", "pinned"))
    arriving = defaultdict(list)
    for article, _, _ in before:
        arriving[wanted[article]].append(article)
    stories = {story for story, _ in arriving}
    Story.objects.bulk_create([Story(pk=story) for story in stories], ignore_conflicts=True)
    for (story, pinned), articles in arriving.items():
        Membership.objects.filter(article__in=articles).update(story=story, pinned=pinned)
    redirect_emptied((story, wanted[article][0]) for article, story, _ in before)
    touch(stories | {story for _, story, _ in before})
    return before


def _placements(story_id: int) -> Placements:
    story = resolve_story(story_id)
    members = Membership.objects.filter(story=story or 0).values_list("article", "story", "pinned")
    if not members:
        raise Refusal(f"There is no story {story_id}.")
    return list(members)
