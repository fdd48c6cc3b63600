"""A story as pages see it: its articles, without their texts, and what ranking needs."""

import sys
from collections import UserDict, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import batched

from categorizer.classifier import Verdict
from ingest.sql import aware, listed, rows
from portal.editions.coverages import CoverageKey, analyses
from profiles.item import Item, shared_keywords
from summarizer.terms import stems_of

STORIES_AT_ONCE = 100
REPORTS = """
    SELECT story_id, story.revision, category.name, weak,
        article.id, title, url, outlet, source_id, published, article.language, copy_of, has_thumbnail
    FROM stories_membership AS member
    JOIN stories_story AS story ON story.id = story_id
    JOIN ingest_article AS article ON article.id = member.article_id
    JOIN categorizer_filing AS filing ON filing.article_id = member.article_id
    JOIN categorizer_category AS category ON category.id = category_id
    WHERE story_id IN {} ORDER BY published, article.id
"""
VERDICTS = """
    SELECT article_id, name, weak FROM categorizer_filing
    JOIN categorizer_category AS category ON category.id = category_id WHERE article_id IN {}
"""


@dataclass(frozen=True, slots=True, eq=False)
class Report:
    """One article of a story."""

    id: int
    title: str
    url: str
    outlet: str
    source: int
    published: datetime
    language: str
    copy_of: int | None
    has_thumbnail: bool


@dataclass(frozen=True, slots=True, eq=False)
class CoveredStory:
    id: int
    revision: int
    reports: tuple[Report, ...]
    """Oldest first."""
    verdict: Verdict
    item: Item
    developments: dict[CoverageKey, bool] = field(default_factory=dict)
    """Whether some unread articles were news after some read ones, kept until the story changes."""

    def voices(self, reports: Iterable[Report]) -> list[str]:
        """The outlet behind each report: a copy of a wire text speaks for the first that ran it."""
        outlets = {report.id: report.outlet for report in self.reports}
        return [outlets.get(report.copy_of or report.id, report.outlet) for report in reports]


@dataclass(slots=True)
class _Draft:
    revision: int = 0
    reports: list[Report] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)


class _KeywordsOnDemand(UserDict[str, float]):
    def __init__(self, articles: tuple[int, ...]) -> None:
        self.articles = articles

    @cached_property
    def data(self) -> dict[str, float]:  # type: ignore[override]
        return shared_keywords(analyses(self.articles).values())


def load_stories(story_ids: Iterable[int]) -> dict[int, CoveredStory]:
    """Those of the stories that have articles, by id, ready to be ranked."""
    stories = {}
    for batch in batched(_drafts(story_ids).items(), STORIES_AT_ONCE):
        stories.update(_with_keywords(dict(batch)))
    return stories


def load_archived(story_ids: Iterable[int]) -> dict[int, CoveredStory]:
    """The same, but their keywords are read only if asked for. A card needs none, unless words are muted."""
    return {key: _covered(key, draft, _KeywordsOnDemand) for key, draft in _drafts(story_ids).items()}


def recategorized(stories: Mapping[int, CoveredStory]) -> dict[int, CoveredStory]:
    """Those whose category is now another, or has another name. Nothing else is read again."""
    articles = listed(article for story in stories.values() for article in story.item.articles)
    filed = {article: _verdict(category, weak) for article, category, weak in rows(VERDICTS.format(articles))}
    changed = {}
    for key, story in stories.items():
        verdict = _majority([filed.get(article, story.verdict) for article in story.item.articles])
        if verdict != story.verdict:
            item = replace(story.item, category=verdict.category)
            changed[key] = replace(story, verdict=verdict, item=item, developments={})
    return changed


def _with_keywords(drafts: Mapping[int, _Draft]) -> dict[int, CoveredStory]:
    read = analyses(report.id for draft in drafts.values() for report in draft.reports)
    return {
        key: _covered(key, draft, lambda articles: shared_keywords(map(read.__getitem__, articles)))
        for key, draft in drafts.items()
    }


def _drafts(story_ids: Iterable[int]) -> dict[int, _Draft]:
    drafts: dict[int, _Draft] = defaultdict(_Draft)
    for story, revision, category, weak, *report in rows(REPORTS.format(listed(story_ids))):
        article, title, url, outlet, source, published, language, copy_of, has_thumbnail = report
        outlet, published, language = sys.intern(outlet), aware(published), sys.intern(language)
        draft = drafts[story]
        draft.revision = revision
        draft.verdicts.append(_verdict(category, weak))
        draft.reports.append(
            Report(article, title, url, outlet, source, published, language, copy_of, has_thumbnail)
        )
    return drafts


def _covered(
    story: int, draft: _Draft, keywords_of: Callable[[tuple[int, ...]], Mapping[str, float]]
) -> CoveredStory:
    reports, articles = tuple(draft.reports), tuple(report.id for report in draft.reports)
    verdict = _majority(draft.verdicts)
    item = Item(
        key=story,
        keywords=keywords_of(articles),
        category=verdict.category,
        outlets=tuple(dict.fromkeys(report.outlet for report in reports)),
        published=reports[-1].published.timestamp(),
        voices=len({report.outlet for report in reports if report.copy_of is None}) or 1,
        language=reports[0].language,
        sources=_shared(frozenset(report.source for report in reports)),
        headline=tuple({stem for report in reports for stem in stems_of(report.title, report.language)}),
        articles=articles,
    )
    return CoveredStory(story, draft.revision, reports, verdict, item)


def _majority(verdicts: list[Verdict]) -> Verdict:
    distinct = list(dict.fromkeys(verdicts))
    return max([each for each in distinct if not each.weak] or distinct, key=verdicts.count)


# Thousands of stories have the same few verdicts and sets of sources, so they hold one object for each.
_verdict = lru_cache(maxsize=1000)(Verdict)


@lru_cache(maxsize=1000)
def _shared(sources: frozenset[int]) -> frozenset[int]:
    return sources
