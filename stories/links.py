"""Keeping the address of a story alive after its articles have moved."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from stories.models import Membership, Story


def resolve_story(story_id: int) -> int | None:
    """The story that now has the articles of this one, or None if there never was such a story."""
    found = Story.objects.filter(pk=story_id).values_list("merged_into", "id").first()
    return found and (found[0] or found[1])


def redirect_emptied(moves: Iterable[tuple[int, int]]) -> None:
    """After articles have moved (from, to), a story left empty leads to where most of them went."""
    destinations: dict[int, Counter[int]] = defaultdict(Counter)
    for left, joined in moves:
        destinations[left][joined] += 1
    if not destinations:
        return
    joined_ids = {joined for counts in destinations.values() for joined in counts}
    Story.objects.filter(pk__in=joined_ids).exclude(merged_into=None).update(merged_into=None)
    alive = set(Membership.objects.filter(story__in=destinations).values_list("story", flat=True))
    for emptied in destinations.keys() - alive:
        [(heir, _)] = destinations[emptied].most_common(1)
        # Earlier redirects are passed on too, so that a link never takes more than one step.
        Story.objects.filter(merged_into=emptied).update(merged_into=heir)
        Story.objects.filter(pk=emptied).update(merged_into=heir)
