"""Read marks, stars and labels. Only a star teaches: apps also mark what was merely scrolled past."""

from django.db import transaction

from portal.api.greader.asking import Call
from portal.api.greader.items import Item, Items
from portal.api.greader.spelling import KEPT_UNREAD, READ, STARRED, cut_off, label_in, own
from portal.api.greader.streams import in_stream
from portal.api.models import Label, tidy_name
from portal.editions import actions
from summarizer.errors import Refusal

MOST_TAGS_A_CALL = 10
MOST_LABELS = 200


def edit_tags(call: Call) -> None:
    """Unknown items and tags are ignored."""
    changes = {own(tag): on for name, on in (("r", False), ("a", True)) for tag in call.texts(name) if tag}
    if not 0 < len(changes) <= MOST_TAGS_A_CALL:
        raise Refusal(f"Give from 1 to {MOST_TAGS_A_CALL} tags to add, as “a”, or to remove, as “r”.")
    items = Items(call)
    chosen = items.named(call.stories())
    if KEPT_UNREAD in changes:
        changes.setdefault(READ, not changes[KEPT_UNREAD])
    with transaction.atomic():
        # The star comes first, because the profile is always locked before the marks.
        if STARRED in changes:
            changing = [item for item in chosen if (item.id in items.starred) != changes[STARRED]]
            actions.save_all(call.user, _leads(call, changing), changes[STARRED])
        if READ in changes:
            _set_read(items, chosen, changes[READ])
        for tag, on in changes.items():
            if name := label_in(tag):
                _set_label(items, _leads(call, chosen), tidy_name(name, "label"), on)


@transaction.atomic
def mark_all_read(call: Call) -> None:
    items, until = Items(call), call.number("ts")
    listed = in_stream(items, call.stream)
    _set_read(items, [item for item in listed if not until or item.arrived <= cut_off(until)], True)


def _set_read(items: Items, chosen: list[Item], on: bool) -> None:
    """A story that is already read is left alone, so that the site can still show its later news."""
    changing = [
        item for item in chosen if not on or item.id in items.unread or item.id not in items.window.stories
    ]
    actions.mark_read(items.user, _leads(items.call, changing), on)


def _set_label(items: Items, articles: list[int], name: str, on: bool) -> None:
    if not on:
        items.user.labels.filter(name=name, article__in=actions.whole_stories(articles)).delete()
    elif name not in items.labelled and len(items.labelled) >= MOST_LABELS:
        raise Refusal(f"You can have {MOST_LABELS} labels. Delete one first.")
    else:
        labels = [Label(user=items.user, article_id=article, name=name) for article in articles]
        Label.objects.bulk_create(labels, ignore_conflicts=True)


def _leads(call: Call, chosen: list[Item]) -> list[int]:
    return [item.lead(call.subscriptions.sources) for item in chosen]
