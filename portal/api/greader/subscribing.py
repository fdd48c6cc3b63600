"""Subscribing and arranging. Only adding a source, which is for editors, changes anything for others."""

from collections import defaultdict
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from portal.api.greader.asking import Call
from portal.api.greader.spelling import FEED, label_in
from portal.api.greader.subscriptions import GENERAL, NUMBERED, source_in
from portal.api.models import LONGEST_NAME, tidy_name
from portal.api.sources import add_source, add_sources
from portal.pipeline.subscriptions import Wish, wishes_in_opml
from profiles import choosing
from profiles.choices import MuteKind
from summarizer.errors import Refusal

EDITORS_ONLY = "Only editors can add sources, because every reader gets them. Ask an editor of this site."
NO_SUCH_FEED = "There is no such feed."
MOST_FEEDS_A_CALL = 200


def quick_add(call: Call) -> dict[str, Any]:
    """Apps look for a refusal in the answer, not in its status."""
    if not (typed := call.text("quickadd")):
        raise Refusal("Give the feed’s address as “quickadd”.")
    try:
        source = _subscribe(call, typed)
    except (Refusal, PermissionDenied) as refusal:
        return {"numResults": 0, "error": str(refusal)}
    feed = call.subscriptions.described([source])[source]
    return {"numResults": 1, "query": typed, "streamId": feed.stream, "streamName": feed.title}


@transaction.atomic
def edit_subscriptions(call: Call) -> None:
    action, streams, titles = call.text("ac"), call.texts("s"), dict(enumerate(call.texts("t")))
    if action not in ("subscribe", "unsubscribe", "edit"):
        raise Refusal("“ac” must be subscribe, unsubscribe or edit.")
    if not 0 < len(streams) <= MOST_FEEDS_A_CALL:
        raise Refusal(f"Name from 1 to {MOST_FEEDS_A_CALL} feeds, as “s”.")
    folder = label_in(call.text("a")) or (GENERAL if label_in(call.text("r")) else "")
    for place, stream in enumerate(streams):
        title = titles.get(place, "")[:LONGEST_NAME]
        source = _subscribe(call, stream, title, folder) if action == "subscribe" else source_in(stream)
        if not source:
            raise Refusal(NO_SUCH_FEED)
        if action == "unsubscribe":
            choosing.mute(call.user, MuteKind.SOURCE, source)
        else:
            call.subscriptions.arrange([source], title=title, folder=folder)


def import_opml(call: Call) -> None:
    """A folder named like a category labels its feeds, as on the site. Any other is the editor's own."""
    if not call.user.is_editor:
        raise PermissionDenied(EDITORS_ONLY)
    wishes = wishes_in_opml(call.request.body)
    outcome = add_sources(call.request, call.user, wishes)
    for source in call.subscriptions.muted & {source.pk for source in outcome.known}:
        choosing.unmute(call.user, MuteKind.SOURCE, source)
    wanted = {wish.url: wish.folders[-1].strip()[:LONGEST_NAME] for wish in wishes if wish.folders}
    folders = defaultdict(list)
    for added in outcome.added:
        if call.subscriptions.folders.get(added.pk) == GENERAL:
            folders[wanted.get(added.added_url, "")].append(added.pk)
    for folder, sources in folders.items():
        call.subscriptions.arrange(sources, folder=folder)


@transaction.atomic
def rename_tag(call: Call) -> None:
    old, new = _label(call.text("s")), _label(call.text("dest"))
    if sources := call.subscriptions.in_folder(old):
        call.subscriptions.arrange(sources, folder=new)
    elif old != new:
        labels = call.user.labels
        labels.filter(name=old, article__in=labels.filter(name=new).values("article")).delete()
        labels.filter(name=old).update(name=new)


@transaction.atomic
def disable_tag(call: Call) -> None:
    """A folder's feeds are kept."""
    for name in map(_label, call.texts("s")[:MOST_FEEDS_A_CALL] or [""]):
        if sources := call.subscriptions.in_folder(name):
            call.subscriptions.arrange(sources, folder=GENERAL)
        else:
            call.user.labels.filter(name=name).delete()


def _subscribe(call: Call, stream: str, title: str = "", folder: str = "") -> int:
    """Anyone can come back to a source that the site has."""
    address = stream.removeprefix(FEED)
    if source := source_in(stream):
        choosing.unmute(call.user, MuteKind.SOURCE, source)
        return source
    if NUMBERED.fullmatch(address):
        raise Refusal(NO_SUCH_FEED)
    if not call.user.is_editor:
        raise PermissionDenied(EDITORS_ONLY)
    return add_source(call.request, call.user, Wish(address, title, (folder,)))[0].pk


def _label(stream: str) -> str:
    if name := label_in(stream):
        return tidy_name(name, "label")
    raise Refusal("Name a folder or a label as “user/-/label/NAME”.")
