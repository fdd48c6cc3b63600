"""NetNewsWire's sync, request by request. It drops a whole answer over one wrong type, and so does this."""

import time
from copy import copy

import msgspec

from categorizer.models import Filing
from ingest.models import Article
from portal.api.greader.spelling import long_id
from profiles.marks import marked
from stories.models import Membership, Story
from stories.revisions import touch
from tests.support.api import READ, READING_LIST, STARRED, App, story_of
from tests.support.news import COMET, FERRY
from tests.support.site import publish

THREE_MONTHS = 90 * 24 * 3600


class Named(msgspec.Struct):
    id: str


class Tags(msgspec.Struct):
    tags: list[Named]


class Feed(Named, rename="camel"):
    title: str
    url: str
    html_url: str
    categories: list[dict[str, str]]


class Feeds(msgspec.Struct):
    subscriptions: list[Feed]


class References(msgspec.Struct, rename="camel"):
    item_refs: list[Named]
    continuation: str | msgspec.UnsetType = msgspec.UNSET


class Entry(Named, rename="camel"):
    title: str
    published: int
    crawl_time_msec: str
    timestamp_usec: str
    summary: dict[str, str]
    alternate: list[dict[str, str]]
    categories: list[str]
    origin: dict[str, str]


class Entries(Named):
    updated: int
    items: list[Entry]


def strictly(reply, shape):
    return msgspec.json.decode(reply.content, type=shape)


def listed(app, **query):
    page = strictly(app.get("stream/items/ids", n=1000, output="json", **query), References)
    more = [] if page.continuation is msgspec.UNSET else listed(app, **query | {"c": page.continuation})
    return [int(reference.id) for reference in page.item_refs] + more


def multiply(article, count):
    """Copies, each a story of its own, without the pipeline's cost."""

    def copies(row, changes):
        rows = [copy(row) for _ in changes]
        for each, change in zip(rows, changes, strict=True):
            vars(each).update(change)
            each._state = type(each._state)()
        return type(row).objects.bulk_create(rows)

    articles = copies(article, [{"id": None, "key": f"copy {number}"} for number in range(count)])
    copies(Filing.objects.get(article=article), [{"article_id": each.pk} for each in articles])
    stories = Story.objects.bulk_create(Story() for _ in articles)
    Membership.objects.bulk_create(
        Membership(article=a, story=s) for a, s in zip(articles, stories, strict=True)
    )
    touch(story.pk for story in stories)


def test_a_first_sync_a_thousand_marks_and_a_second_sync(reader):
    multiply(publish(*FERRY, category="business"), 1009)
    app = App(reader)
    token = app.get("token").text.strip()
    folders = [
        tag.id for tag in strictly(app.get("tag/list", output="json"), Tags).tags if "/label/" in tag.id
    ]
    [feed] = strictly(app.get("subscription/list", output="json"), Feeds).subscriptions
    assert folders == [feed.categories[0]["id"]] == ["user/-/label/business"]

    ids = listed(app, s=READING_LIST, ot=int(time.time()) - THREE_MONTHS)
    assert len(ids) == len(set(ids)) == Article.objects.count() == 1010
    assert (listed(app, s=READING_LIST, xt=READ), listed(app, s=STARRED)) == (ids, [])
    for start in range(0, len(ids), 150):
        wanted = list(map(long_id, ids[start : start + 150]))
        entries = strictly(app.post("stream/items/contents", T=token, output="json", i=wanted), Entries).items
        assert [entry.id for entry in entries] == wanted
        assert {entry.origin["streamId"] for entry in entries} == {feed.id}
        assert all("northern pier" in entry.summary["content"] for entry in entries)

    def edit(items, change):
        body = f"T={token}&{'&'.join(f'i={long_id(item)}' for item in items)}&{change}"
        assert app.post("edit-tag", body).text == "OK"

    edit(ids[:1000], f"a={READ}")
    assert (marked(reader, "read").count(), reader.events.count()) == (1000, 0)
    edit(ids[:2], f"a={STARRED}")
    edit(ids[:1], f"r={READ}")

    previous_listing = int(time.time())
    fresh = story_of(publish(*COMET))
    assert fresh in listed(app, s=READING_LIST, ot=previous_listing)
    assert listed(app, s=READING_LIST, xt=READ) == [fresh, ids[0], *ids[1000:]]
    assert listed(app, s=STARRED) == ids[:2]
