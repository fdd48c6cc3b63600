"""One reader's search of the archive."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from ingest.sql import listed, rows
from portal.editions.card import Card
from portal.editions.edition import Edition
from portal.editions.story import CoveredStory
from stories.search.query import parse_query
from stories.search.results import Found, archive_now, found_stories
from stories.search.topics import LEAD_CHARACTERS, Teaser, Topic, topics_of
from stories.words.current import current_findings
from stories.words.findings import Findings
from summarizer.errors import Refusal
from summarizer.terms import stems_of

RESULTS_A_PAGE = 12
STORIES_CLUSTERED = 40
MOST_HIDDEN_A_PAGE = 100
CURSOR = re.compile(r"([0-9]{1,15})-([0-9]{1,5})")
"""The newest article when the search began, so that arrivals shift no page, and how many stories are past."""
TEASERS = f"""
    SELECT article.id, name, title, SUBSTR(text, 1, {LEAD_CHARACTERS + 1}), article.language
    FROM ingest_article AS article JOIN categorizer_filing ON article_id = article.id
    JOIN categorizer_category AS category ON category.id = category_id WHERE article.id IN
"""


@dataclass(frozen=True, slots=True)
class SearchPage:
    cards: list[Card]
    cursor: str
    """For the next page; empty on the last."""
    topics: list[Topic]
    """Of the best results."""
    found: int
    """How many stories match; above STORIES_CLUSTERED, they are not counted further."""
    hidden: int
    """How many the reader's mutes kept off this page."""


def search(
    edition: Edition,
    typed: str,
    cursor: str = "",
    size: int = RESULTS_A_PAGE,
    *,
    topic: str = "",
    latest: bool = False,
) -> SearchPage:
    """`topic` is the label of one of the results' topics."""
    findings = current_findings()
    archive = archive_now(findings)
    up_to, past = _position(cursor) if cursor else (archive.newest, 0)
    query = parse_query(typed, archive.languages)
    results = found_stories(query, up_to, edition.outlook.muted_sources, latest)
    best = list(islice(results, STORIES_CLUSTERED + 1))
    topics = _topics(edition, best[:STORIES_CLUSTERED], query.text, findings)
    ranked: Iterator[int] = (found.story for found in chain(best, results))
    if topic:
        ranked = iter(next((each.stories for each in topics if each.label == topic), []))
    ranked = islice(ranked, past, None)
    stories, passed = _unmuted(edition, ranked, size)
    following = f"{up_to}-{past + passed}" if next(ranked, None) else ""
    cards = edition.cards(stories, query=query.text, updates=latest)
    return SearchPage(cards, following, topics, len(best), passed - len(stories))


def best_stories(edition: Edition, typed: str, count: int) -> list[CoveredStory]:
    """The stories of a search's first page, without the cost of their summaries and topics."""
    archive = archive_now(current_findings())
    results = found_stories(
        parse_query(typed, archive.languages), archive.newest, edition.outlook.muted_sources
    )
    return _unmuted(edition, (found.story for found in results), count)[0]


def _position(cursor: str) -> tuple[int, int]:
    if position := CURSOR.fullmatch(cursor):
        return int(position[1]), int(position[2])
    raise Refusal("That is not a page of this search. Start again from its first page.")


def _unmuted(edition: Edition, ranked: Iterator[int], size: int) -> tuple[list[CoveredStory], int]:
    """The next page of stories, and how many results it took to fill it."""
    stories: list[CoveredStory] = []
    passed = 0
    while passed < size + MOST_HIDDEN_A_PAGE and (ids := list(islice(ranked, size - len(stories)))):
        stories += [story for story in edition.stories(ids) if not edition.outlook.hides(story.item)]
        passed += len(ids)
    return stories, passed


def _topics(edition: Edition, results: Sequence[Found], sought: str, findings: Findings) -> list[Topic]:
    recent, outlook = edition.window.stories, edition.outlook
    shown = [
        each for each in results if each.story not in recent or not outlook.hides(recent[each.story].item)
    ]
    teasers = {
        article: teaser
        for article, category, *teaser in rows(TEASERS + listed(each.article for each in shown))
        if category not in outlook.muted_categories
    }
    ignored = {
        stem
        for language in {language for *_, language in teasers.values()}
        for stem in (*stems_of(sought, language), *outlook.muted_stems(language))
    }
    in_order = [Teaser(each.story, *teasers[each.article]) for each in shown if each.article in teasers]
    return topics_of(in_order, findings, ignored)
