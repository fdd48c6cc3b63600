"""A story as pages see it: its articles, without their texts, and what ranking needs."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import QuerySet

from categorizer.classifier import Verdict
from ingest.models import Article
from portal.editions.coverages import CoverageKey
from profiles.item import KEYWORDS_AN_ITEM, Item, keywords_of
from stories.models import Membership, Story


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


def load_stories(stories: QuerySet[Story]) -> dict[int, CoveredStory]:
    """Those of the stories that have articles, by id."""
    members = Membership.objects.filter(story__in=stories).select_related(
        "story", "article__filing__category"
    )
    reports, verdicts, revisions = defaultdict(list), defaultdict(list), {}
    keywords: dict[int, Counter[str]] = defaultdict(Counter)
    headlines: dict[int, set[str]] = defaultdict(set)
    for member in members.order_by("article__published", "article").iterator(200):
        article, story = member.article, member.story_id
        reports[story].append(_report(article, member.copy_of))
        verdicts[story].append(Verdict(article.filing.category.name, article.filing.weak))
        analysis = article.analysis()
        keywords[story].update(keywords_of(analysis))
        headlines[story].update(map(sys.intern, analysis.title_stems))
        revisions[story] = member.story.revision
    return {
        story: _covered(story, revision, reports[story], verdicts[story], keywords[story], headlines[story])
        for story, revision in revisions.items()
    }


def _report(article: Article, copy_of: int | None) -> Report:
    return Report(
        article.pk,
        article.title,
        article.url,
        article.outlet,
        article.source_id,
        article.published,
        article.language,
        copy_of,
        article.has_thumbnail,
    )


def _covered(
    story: int,
    revision: int,
    reports: Sequence[Report],
    verdicts: Sequence[Verdict],
    keywords: Counter[str],
    headline: set[str],
) -> CoveredStory:
    [(verdict, _)] = Counter([each for each in verdicts if not each.weak] or verdicts).most_common(1)
    item = Item(
        key=story,
        keywords={stem: total / len(reports) for stem, total in keywords.most_common(KEYWORDS_AN_ITEM)},
        category=verdict.category,
        outlets=tuple(dict.fromkeys(report.outlet for report in reports)),
        published=reports[-1].published.timestamp(),
        voices=len({report.outlet for report in reports if report.copy_of is None}) or 1,
        language=reports[0].language,
        sources=frozenset(report.source for report in reports),
        headline=frozenset(headline),
        articles=tuple(report.id for report in reports),
    )
    return CoveredStory(story, revision, tuple(reports), verdict, item)
