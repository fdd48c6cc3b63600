"""The front page, single stories, a reader's own lists, and search."""

import time
from typing import Annotated, Literal

from django.http import Http404
from ninja import Path, Query
from pydantic import Field

from categorizer.current import current_lists
from portal.api.rest.cards import Cited, Stories, Story
from portal.api.rest.roles import Call, Calls
from portal.api.rest.shapes import Id, Line, Paging, Shown
from portal.editions import search as searching
from portal.editions.dossier import dossier
from portal.editions.edition import Edition
from portal.editions.front_page import Section, front_page
from portal.editions.shelves import shelf
from portal.editions.story import CoveredStory
from portal.limits import SEARCHES, caller, spend
from profiles.marks import Kind
from profiles.roles import Role
from stories.search.query import LONGEST_QUERY

calls = Calls("Stories", Role.READER)


class FrontQuery(Paging):
    category: Line = ""
    order: Literal["ranked", "latest"] = "ranked"
    with_read: bool = False
    """Also list the stories that have been read."""


class Moment(Shown):
    article: int
    news: str
    """Its first sentence that the earlier articles had not said, if it has one."""
    copy_of: str
    """The outlet that ran this wire text first, if it is a copy."""


class WholeStory(Story):
    longer: list[Cited] = []
    """A summary of three times the length."""
    phrases: list[str] = []
    timeline: list[Moment] = []
    reasons: list[str] = []
    """Why it ranks where it does. Empty once it has left the front page."""


class SearchQuery(Paging):
    q: Annotated[str, Field(min_length=1, max_length=LONGEST_QUERY)]
    """As in the site's search box."""
    topic: Line = ""
    """Keep to the topic with this label."""
    order: Literal["best", "latest"] = "best"


class Topic(Shown):
    label: str
    stories: list[int]


class Results(Stories):
    topics: list[Topic]
    """Clusters among the best results."""
    hidden: int
    """How many stories mutes kept off this page."""


class Categories(Shown):
    items: list[str]


def known_category(typed: str) -> str:
    """Empty stays empty, and means all."""
    lists = current_lists()
    return typed and lists.name_of(lists.id_of(typed))


def story_or_404(edition: Edition, story_id: int) -> CoveredStory:
    if story := edition.story(story_id):
        return story
    raise Http404(f"There is no story {story_id}.")


@calls.get("/stories", response=Stories)
def list_stories(request: Call, asked: Query[FrontQuery]) -> Stories:
    """Your front page. No story is on two pages, however the order changes in between."""
    section = Section(known_category(asked.category), asked.order == "latest", asked.with_read)
    return Stories.of(front_page(Edition(request.auth), section, asked.cursor, asked.limit))


@calls.get("/stories/{story_id}", response=WholeStory)
def get_story(request: Call, story_id: Path[Id]) -> WholeStory:
    """A story that has been merged answers as the one it joined, with that one's id."""
    edition = Edition(request.auth)
    story, window = story_or_404(edition, story_id), edition.window
    [card] = edition.cards([story])
    [longer] = edition.summaries([edition.whole_angle(story)], budget=edition.longer_budget)
    shown, whole = dossier(story, card.reports), WholeStory.model_validate(card)
    whole.longer = list(map(Cited.model_validate, longer))
    whole.phrases = shown.phrases
    whole.timeline = [
        Moment(article=each.report.id, news=each.news, copy_of=each.copy_of) for each in shown.timeline
    ]
    if story.id in window.stories:
        whole.reasons = edition.outlook.reasons(window.candidates, story.id, time.time())
    return whole


@calls.get("/shelves/{mark}", response=Stories)
def list_marked_stories(request: Call, mark: Kind, asked: Query[Paging]) -> Stories:
    """What you have read, saved or followed, of any age, the most recently marked first."""
    return Stories.of(shelf(Edition(request.auth), mark, asked.cursor, asked.limit))


@calls.get("/search", response=Results)
def search(request: Call, asked: Query[SearchQuery]) -> Results:
    """The whole archive. Each summary is made for the query."""
    spend(*SEARCHES, caller(request))
    edition, latest = Edition(request.auth), asked.order == "latest"
    page = searching.search(edition, asked.q, asked.cursor, asked.limit, topic=asked.topic, latest=latest)
    topics = [topic._asdict() for topic in page.topics]
    return Results.model_validate(
        {"items": page.cards, "cursor": page.cursor or None, "topics": topics, "hidden": page.hidden}
    )


@calls.get("/categories", response=Categories)
def list_categories(request: Call) -> Categories:
    """In the order of the site's menu."""
    return Categories(items=list(current_lists().ids))
