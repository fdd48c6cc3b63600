"""The site's sources as readers see them, and the stories of one."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from itertools import compress
from typing import NamedTuple

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from ingest.models import Article, Source
from portal.access import SignedInRequest, open_to
from portal.asking import number_in
from portal.editions import actions
from portal.editions.cursor import LOST_PLACE
from portal.editions.edition import Edition
from portal.editions.front_page import CARDS_A_PAGE, CardPage, Section, in_section
from portal.editions.story import CoveredStory
from portal.pipeline.subscriptions import category_names
from portal.reader.masthead import edition_of
from portal.reader.news.acting import marked_as_read
from profiles.item import Item
from profiles.marks import Marks
from profiles.overview import source_names
from profiles.roles import Role
from summarizer.errors import Refusal

Place = tuple[datetime, int]
"""An article's date and id."""
END_OF_TIME: Place = (datetime.max.replace(tzinfo=UTC), 0)


class Row(NamedTuple):
    id: int
    name: str
    unread: int
    muted: bool


@open_to(Role.READER)
def all_sources(request: SignedInRequest) -> HttpResponse:
    edition, categories = edition_of(request), category_names()
    unread = Counter(source for item in _unread(edition) for source in item.sources)
    folders = defaultdict(list)
    for source, name in source_names(Source.objects.all()).items():
        row = Row(source, name, unread[source], source in edition.outlook.muted_sources)
        folders[categories.get(source, "")].append(row)
    in_order = [(name, folders[name]) for name in (*edition.lists.categories.values(), "") if name in folders]
    return render(request, "news/sources.html", {"folders": in_order})


@open_to(Role.READER)
def one_source(request: SignedInRequest, source_id: int) -> HttpResponse:
    edition, source = edition_of(request), Source.with_removed.filter(pk=source_id)
    if not (names := source_names(source)):
        raise Http404
    unread = [item for item in _unread(edition) if source_id in item.sources]
    only_unread = "unread" in request.GET
    same_outlet = Source.objects.filter(outlet=source.values("outlet")[:1]).exclude(outlet="")
    context = {
        "source": Row(source_id, names[source_id], len(unread), source_id in edition.outlook.muted_sources),
        "page": _page(edition, source_id, unread if only_unread else None, number_in(request.GET, "after")),
        "only_unread": only_unread,
        "same_outlet": source_names(same_outlet),
        "newest": edition.window.newest,
    }
    return render(request, "news/source.html", context)


@open_to(Role.READER)
@require_POST
def mark_source_read(request: SignedInRequest, source_id: int) -> HttpResponse:
    edition = edition_of(request)
    seen = number_in(request.POST, "seen") or edition.window.newest
    firsts = [min(item.articles) for item in _unread(edition) if source_id in item.sources]
    shown = [article for article in firsts if article <= seen]
    actions.mark_read(request.user, shown, up_to=seen)
    messages.success(request, marked_as_read(len(shown)))
    return redirect("reader-sources")


def _unread(edition: Edition) -> list[Item]:
    """What is on the reader's front page. As in feed apps, an older story does not count as unread."""
    window = edition.window
    listed = in_section(edition, Section(), Marks.since(edition.user, window.oldest))
    return list(compress(window.candidates.items, listed.tolist()))


def _page(edition: Edition, source_id: int, unread: list[Item] | None, after: int | None) -> CardPage:
    """Newest first: the stories that are `unread`, or else all, back through the archive."""
    window = edition.window
    last = Article.objects.filter(pk=after).values_list("published", "pk").first() if after else END_OF_TIME
    if last is None:
        raise Refusal(LOST_PLACE)
    items = window.candidates.items if unread is None else unread
    places = {
        _place(window.stories[item.key], source_id): item.key for item in items if source_id in item.sources
    }
    places = {place: story for place, story in places.items() if place < last}
    if unread is None and sum(published >= window.start for published, _ in places) <= CARDS_A_PAGE:
        places |= _archived(source_id, min(last, (window.start, 0)))
    shown = sorted(places, reverse=True)[:CARDS_A_PAGE]
    stories = edition.stories(dict.fromkeys(places[place] for place in shown))
    cards = edition.cards([story for story in stories if _place(story, source_id) in shown])
    return CardPage(cards, str(shown[-1][1]) if len(places) > CARDS_A_PAGE else "")


def _place(story: CoveredStory, source_id: int) -> Place:
    """A story stands where the source's latest report on it does, so that it is on one page only."""
    reports = (report for report in story.reports if report.source == source_id)
    return max(((report.published, report.id) for report in reports), default=END_OF_TIME)


def _archived(source_id: int, before: Place) -> dict[Place, int]:
    earlier = Q(published__lt=before[0]) | Q(published=before[0], pk__lt=before[1])
    articles = Article.objects.filter(earlier, source=source_id, membership__isnull=False)
    rows = articles.order_by("-published", "-pk").values_list("published", "pk", "membership__story")
    return {(published, article): story for published, article, story in rows[: CARDS_A_PAGE + 1]}
