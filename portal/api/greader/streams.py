"""From a stream's id and a call's filters to one page of items."""

from collections.abc import Collection
from operator import attrgetter

from portal.api.greader.items import Item, Items
from portal.api.greader.spelling import FEED, READ, READING_LIST, STARRED, UNREAD, label_in, own
from portal.api.greader.subscriptions import source_in
from summarizer.errors import Refusal

USUAL_PAGE = 20


def in_stream(items: Items, stream: str) -> list[Item]:
    stream, subscriptions = own(stream), items.call.subscriptions
    if stream == STARRED:
        return items.named(items.starred)
    if stream in (READING_LIST, READ, UNREAD):
        return _in_state(items, items.listed, stream)
    if name := label_in(stream):
        folder = subscriptions.in_folder(name)
        return _from(items, folder) if folder else items.named(items.labelled.get(name, ()))
    if stream.startswith(FEED):
        return _from(items, {source_in(stream)})
    raise Refusal("“s” must name a feed, a label, the reading list or the starred items.")


def page_of(items: Items, stream: str, most: int) -> tuple[list[Item], dict[str, str]]:
    """Also gives the continuation, as JSON that is empty on the last page: apps go on while there is one."""
    call = items.call
    found = in_stream(items, stream)
    for state in filter(None, call.texts("it")):
        found = _in_state(items, found, own(state))
    for state in filter(None, call.texts("xt")):
        unwanted = {item.id for item in _in_state(items, found, own(state))}
        found = [item for item in found if item.id not in unwanted]
    if since := call.number("ot"):
        found = [item for item in found if item.arrived // 1_000_000 >= since]
    if until := call.number("nt"):
        found = [item for item in found if item.arrived // 1_000_000 <= until]
    oldest_first = call.text("r") == "o"
    if last := call.number("c"):
        found = [item for item in found if (item.id > last if oldest_first else item.id < last)]
    size = min(call.number("n") or USUAL_PAGE, most)
    page = sorted(found, key=attrgetter("id"), reverse=not oldest_first)[:size]
    return page, {"continuation": str(page[-1].id)} if len(found) > size else {}


def _from(items: Items, sources: Collection[int | None]) -> list[Item]:
    subscribed = items.call.subscriptions.sources
    covered = items.covered_by(subscribed.intersection(sources))
    return [item for item in covered if item.feed(subscribed) in sources]


def _in_state(items: Items, among: list[Item], state: str) -> list[Item]:
    if state == READ:
        return [item for item in among if item.id not in items.unread]
    if state in (UNREAD, STARRED):
        wanted = items.unread if state == UNREAD else items.starred
        return [item for item in among if item.id in wanted]
    if name := label_in(state):
        return [item for item in among if item.id in items.labelled.get(name, ())]
    return among if state == READING_LIST else []
