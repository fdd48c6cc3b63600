"""Whole items, as JSON and as Atom."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.utils.encoding import iri_to_uri

from ingest.sql import listed, rows
from portal.api.delivery import atom
from portal.api.delivery.bodies import item_html
from portal.api.greader.asking import Call
from portal.api.greader.items import Item, Items
from portal.api.greader.spelling import FEED, LABEL, READ, READING_LIST, STARRED, STATE, long_id, own
from portal.api.greader.streams import page_of
from portal.api.greader.subscriptions import ATOM, Subscription, source_in
from portal.editions.story import CoveredStory, Report
from portal.reader.templatetags.news import web_link
from profiles.marks import Marks
from summarizer.errors import Refusal

MOST_BODIES = 1000
LONGEST_TEXT = 100_000
"""Characters, which stay under the half megabyte that apps expect at most."""
GOOGLE = "http://www.google.com/reader/"
FRESH = f"{STATE}fresh"
FULL_WIDTH = str.maketrans("&<>", "＆＜＞")
"""Some apps take a headline for HTML and others for text. These read the same in both."""


class Whole(NamedTuple):
    item: Item
    lead: Report
    link: str
    html: str
    feed: Subscription
    tags: list[str]


def stream_contents(call: Call) -> dict[str, Any]:
    items, stream = Items(call), own(call.stream) or READING_LIST
    page, continuation = page_of(items, stream, MOST_BODIES)
    return _envelope(stream, _wholes(items, page)) | continuation


def item_contents(call: Call) -> dict[str, Any]:
    items, wanted = Items(call), call.items()
    if len(wanted) > MOST_BODIES:
        raise Refusal(f"Ask for at most {MOST_BODIES:,} items at a time.")
    return _envelope(READING_LIST, _wholes(items, items.named(wanted)))


def stream_as_atom(call: Call) -> HttpResponse:
    """FeedHQ's addition to the API, which Newsboat reads."""
    items, stream = Items(call), own(call.stream) or READING_LIST
    page, _ = page_of(items, stream, MOST_BODIES)
    title, link = stream.rpartition("/")[2], call.site
    if stream.startswith(FEED) and (source := source_in(stream)):
        feed = call.subscriptions.described([source])[source]
        title, link, stream = feed.title, feed.home_page, feed.stream
    address = iri_to_uri(f"{call.site}{ATOM}{stream}")
    entries = [_entry(whole) for whole in _wholes(items, page)]
    return HttpResponse(atom.write_atom(atom.Feed(address, title, link, address, entries)), atom.CONTENT_TYPE)


def _wholes(items: Items, page: Sequence[Item]) -> list[Whole]:
    call, edition, subscribed = items.call, items.call.edition, items.call.subscriptions.sources
    stories = edition.stories(item.id for item in page)
    summaries = edition.summaries([edition.whole_angle(story) for story in stories])
    by_id = {item.id: item for item in page}
    leads = [_lead(story, by_id[story.id].lead(subscribed)) for story in stories]
    texts = dict(rows(f"SELECT id, text FROM ingest_article WHERE id IN {listed(lead.id for lead in leads)}"))
    feeds = call.subscriptions.described({lead.source for lead in leads})
    marks = Marks.on(call.user, [article for item in page for article in item.articles])
    unread, wholes = items.unread_given(marks), []
    for story, lead, summary in zip(stories, leads, summaries, strict=True):
        feed, link = feeds[lead.source], web_link(lead.url) or f"{call.site}/articles/{lead.id}/"
        tags = [READING_LIST, LABEL + feed.folder]
        tags += [LABEL + name for name, labelled in items.labelled.items() if story.id in labelled]
        tags += [READ] * (story.id not in unread) + [STARRED] * (story.id in items.starred)
        html = item_html(summary, texts.get(lead.id, "")[:LONGEST_TEXT])
        wholes.append(Whole(by_id[story.id], lead, link, html, feed, [*tags, story.verdict.category]))
    return wholes


def _lead(story: CoveredStory, article: int) -> Report:
    """The article may have left the story a moment ago."""
    return next((report for report in story.reports if report.id == article), story.reports[0])


def _envelope(stream: str, wholes: Sequence[Whole]) -> dict[str, Any]:
    return {"id": stream, "updated": int(time.time()), "items": list(map(_json, wholes))}


def _json(whole: Whole) -> dict[str, Any]:
    item, lead, link, html, feed, tags = whole
    return {
        "id": long_id(item.id),
        "title": lead.title.translate(FULL_WIDTH),
        "author": lead.outlet.translate(FULL_WIDTH),
        "published": int(lead.published.timestamp()),
        "crawlTimeMsec": str(item.arrived // 1000),
        "timestampUsec": str(item.arrived),
        "summary": {"content": html},
        "canonical": [{"href": link}],
        "alternate": [{"href": link, "type": "text/html"}],
        "categories": tags,
        "origin": {"streamId": feed.stream, "title": feed.title, "htmlUrl": feed.home_page},
    }


def _entry(whole: Whole) -> atom.Entry:
    item, lead, link, html, _, tags = whole
    states = [atom.Category(READ, GOOGLE, "read") if READ in tags else atom.Category(FRESH, GOOGLE, "fresh")]
    states += [atom.Category(STARRED, GOOGLE, "starred")] * (STARRED in tags)
    return atom.Entry(
        long_id(item.id), lead.title, link, lead.outlet, lead.published, lead.published, html, states
    )
