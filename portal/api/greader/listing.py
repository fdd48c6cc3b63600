"""The lists with which an app begins a sync."""

from collections import defaultdict
from typing import Any

from portal.api.greader.asking import Call
from portal.api.greader.items import Item, Items
from portal.api.greader.spelling import FEED, LABEL, READING_LIST, STARRED
from portal.api.greader.streams import page_of

MOST_IDS = 100_000


def user_info(call: Call) -> dict[str, Any]:
    user = call.user
    return {
        "userId": str(user.pk),
        "userName": user.username,
        "userProfileId": str(user.pk),
        "userEmail": user.email,
    }


def tags(call: Call) -> dict[str, Any]:
    items, folders = Items(call), set(call.subscriptions.folders.values())
    labels = [
        {"id": LABEL + name, "type": "tag", "unread_count": len(stories & items.unread)}
        for name, stories in sorted(items.labelled.items())
        if name not in folders
    ]
    return {
        "tags": [
            {"id": STARRED},
            *({"id": LABEL + name, "type": "folder"} for name in sorted(folders)),
            *labels,
        ]
    }


def subscriptions(call: Call) -> dict[str, Any]:
    addresses = call.subscriptions.addresses()
    return {
        "subscriptions": [
            {
                "id": feed.stream,
                "title": feed.title,
                "url": addresses.get(feed.source, ""),
                "htmlUrl": feed.home_page,
                "iconUrl": "",
                "categories": [{"id": LABEL + feed.folder, "label": feed.folder}],
            }
            for feed in call.subscriptions.described(call.subscriptions.sources).values()
        ]
    }


def unread_counts(call: Call) -> dict[str, Any]:
    items, subscribed = Items(call), call.subscriptions.sources
    by_feed: dict[int, list[Item]] = defaultdict(list)
    for item in items.listed:
        by_feed[item.feed(subscribed)].append(item)
    streams = {READING_LIST: items.listed}
    for source, folder in call.subscriptions.folders.items():
        streams[f"{FEED}{source}"] = by_feed[source]
        streams.setdefault(LABEL + folder, []).extend(by_feed[source])
    for name, stories in items.labelled.items():
        streams.setdefault(LABEL + name, items.named(stories))
    unread = items.unread
    counts = [
        {
            "id": stream,
            "count": len([item for item in listed if item.id in unread]),
            "newestItemTimestampUsec": str(max([item.arrived for item in listed], default=0)),
        }
        for stream, listed in streams.items()
    ]
    return {"max": counts[0]["count"], "unreadcounts": counts}


def item_ids(call: Call) -> dict[str, Any]:
    page, continuation = page_of(Items(call), call.stream, MOST_IDS)
    return {"itemRefs": [{"id": str(item.id)} for item in page]} | continuation
