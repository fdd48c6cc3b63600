"""One story as one reader sees it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from portal.editions.story import CoveredStory, Report


class CitedSentence(NamedTuple):
    text: str
    report: Report
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Card:
    story: CoveredStory
    reports: tuple[Report, ...]
    """The story's articles, oldest first, less those of sources that the reader muted."""
    lead: Report
    """The article that opens the summary, and so the one whose headline fits above it."""
    sentences: tuple[CitedSentence, ...]
    read: bool
    is_update: bool
    saved: bool
    followed: bool

    @property
    def id(self) -> int:
        return self.story.id

    @property
    def title(self) -> str:
        return self.lead.title

    @property
    def summary(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def category(self) -> str:
        return self.story.verdict.category

    @property
    def kicker(self) -> str:
        """A weak category is only the nearest, so it is not announced."""
        return "" if self.story.verdict.weak else self.category

    @property
    def published(self) -> datetime:
        return self.reports[-1].published

    @property
    def outlets(self) -> list[str]:
        return list(dict.fromkeys(report.outlet for report in (self.lead, *self.reports)))

    @property
    def cites(self) -> bool:
        return len(self.reports) > 1

    @property
    def newest(self) -> int:
        """The highest article id that the card stands for: marking it read covers nothing later."""
        return max(self.story.item.articles)

    @property
    def picture(self) -> int | None:
        """The id of the article whose thumbnail to show."""
        return next((report.id for report in (self.lead, *self.reports) if report.has_thumbnail), None)

    @property
    def path(self) -> str:
        return f"/stories/{self.id}/" if len(self.reports) > 1 else f"/articles/{self.lead.id}/"
