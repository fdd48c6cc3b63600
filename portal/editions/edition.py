"""The site as one reader gets it. Pages, APIs, feeds, mail and the command line all start here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple, cast

from django.utils.functional import cached_property

from categorizer.classifier import Verdict
from categorizer.current import Lists, current_lists
from portal.editions.card import Card, CitedSentence
from portal.editions.coverages import CoverageKey, coverages
from portal.editions.experiments.running import tuning_for
from portal.editions.story import CoveredStory, Report
from portal.editions.tuning import InForce, Tuning, in_force
from portal.editions.window import Window, current_window
from profiles.marks import Marks
from profiles.models import User
from profiles.outlook import Outlook, outlook_of
from stories.links import resolve_story
from stories.updates import is_development
from stories.words.current import current_findings
from summarizer import Brief, Budget, summarize_coverage
from summarizer.budget import Unit
from summarizer.coverage import Coverage

MOST_REPORTS_SUMMARISED = 12
LONGER = 3

_id = attrgetter("id")


class Angle(NamedTuple):
    """Which articles of a story to summarise, and which of them the reader already knows."""

    story: CoveredStory
    reports: tuple[Report, ...]
    earlier: tuple[Report, ...] = ()

    @property
    def key(self) -> CoverageKey:
        return CoverageKey(self.story.revision, tuple(map(_id, self.reports)), tuple(map(_id, self.earlier)))


class Edition:
    """Make one for each request. A visitor, given as None, gets the generic edition."""

    def __init__(self, user: User | None) -> None:
        self.user = user
        self._briefs: dict[tuple[str, Budget | None, str], dict[Verdict | None, Brief]] = {}

    @cached_property
    def window(self) -> Window:
        return current_window()

    @cached_property
    def outlook(self) -> Outlook:
        return outlook_of(self.user)

    @cached_property
    def lists(self) -> Lists:
        return current_lists()

    @cached_property
    def in_force(self) -> InForce:
        return in_force()

    @cached_property
    def tuning(self) -> Tuning:
        return tuning_for(self.user, self.in_force)

    @cached_property
    def budget(self) -> Budget:
        return (
            Budget(self.user.summary_length, cast("Unit", self.user.summary_unit)) if self.user else Budget()
        )

    @property
    def longer_budget(self) -> Budget:
        """For a story's own page. Visitors get no more than a card holds."""
        return replace(self.budget, amount=self.budget.amount * (LONGER if self.user else 1))

    def story(self, story_id: int) -> CoveredStory | None:
        """The story with that id, or the one that it has since become part of."""
        current = story_id if story_id in self.window.stories else resolve_story(story_id)
        return next(iter(self.stories([current])), None) if current else None

    def stories(self, story_ids: Iterable[int]) -> list[CoveredStory]:
        return self.window.find(list(story_ids))

    def cards(
        self,
        stories: Sequence[CoveredStory],
        marks: Marks | None = None,
        *,
        budget: Budget | None = None,
        query: str = "",
        updates: bool = True,
    ) -> list[Card]:
        """Without `updates`, a story that was read and has moved on is still summarised whole."""
        if marks is None:
            marks = Marks.on(self.user, [article for story in stories for article in story.item.articles])
        angles = [
            (updates and self.update_angle(story, marks)) or self.whole_angle(story) for story in stories
        ]
        summaries = self.summaries(angles, budget=budget, query=query)
        return [
            self._card(angle, sentences, marks) for angle, sentences in zip(angles, summaries, strict=True)
        ]

    def summaries(
        self, angles: Sequence[Angle], *, budget: Budget | None = None, query: str = ""
    ) -> list[tuple[CitedSentence, ...]]:
        summaries = []
        for angle, coverage in zip(angles, coverages([angle.key for angle in angles]), strict=True):
            brief = self.brief(angle.story, coverage, budget, query)
            picked = summarize_coverage(coverage, brief).sentences
            summaries.append(
                tuple(
                    CitedSentence(each.text, angle.reports[each.document], each.start, each.end)
                    for each in picked
                )
            )
        return summaries

    def brief(
        self, story: CoveredStory, coverage: Coverage, budget: Budget | None = None, query: str = ""
    ) -> Brief:
        language, verdict = coverage.language, story.verdict
        if (asked := (language, budget, query)) not in self._briefs:
            taste, tuning = self.outlook.taste(language), self.tuning
            plain = Brief(budget or self.budget, tuning.weights, tuning.method, taste=taste, query=query)
            self._briefs[asked] = {None: plain}
        briefs = self._briefs[asked]
        if verdict not in briefs:
            category = self.lists.classifier(language).category_weights(verdict)
            briefs[verdict] = briefs[None].in_category(category)
        return briefs[verdict]

    def unmuted(self, story: CoveredStory) -> tuple[Report, ...]:
        """A wholly muted story that the reader opens anyway is shown whole."""
        if not (muted := self.outlook.muted_sources):
            return story.reports
        return tuple(report for report in story.reports if report.source not in muted) or story.reports

    def whole_angle(self, story: CoveredStory) -> Angle:
        return Angle(story, _representative(self.unmuted(story)))

    def update_angle(self, story: CoveredStory, marks: Marks) -> Angle | None:
        """The unread articles of a story that the reader has read, if they bring real news."""
        if marks.read.isdisjoint(story.item.articles):
            return None
        unread = [report for report in self.unmuted(story) if report.id not in marks.read]
        if not unread:
            return None
        earlier = tuple(report for report in story.reports if report.id in marks.read)
        angle = Angle(story, _representative(unread), earlier)
        if angle.key not in story.developments:
            [coverage] = coverages([angle.key])
            important = current_findings().important(story.verdict.category, coverage.language)
            story.developments[angle.key] = is_development(coverage, story.voices(angle.reports), important)
        return angle if story.developments[angle.key] else None

    def _card(self, angle: Angle, sentences: tuple[CitedSentence, ...], marks: Marks) -> Card:
        articles = angle.story.item.articles
        return Card(
            story=angle.story,
            reports=self.unmuted(angle.story),
            lead=sentences[0].report if sentences else angle.reports[0],
            sentences=sentences,
            read=not angle.earlier and not marks.read.isdisjoint(articles),
            is_update=bool(angle.earlier),
            saved=not marks.saved.isdisjoint(articles),
            followed=not marks.followed.isdisjoint(articles),
        )


def _representative(reports: Sequence[Report]) -> tuple[Report, ...]:
    """One copy of each wire text; of a long story, its first report and its latest ones."""
    if len(reports) == 1:
        return tuple(reports)
    originals: dict[int, Report] = {}
    for report in reports:
        originals.setdefault(report.copy_of or report.id, report)
    first, *later = originals.values()
    return (first, *later[1 - MOST_REPORTS_SUMMARISED :])
