"""The day's top stories for one reader, less what earlier e-mails have told them."""

import time
from dataclasses import dataclass
from datetime import date

from portal.api.delivery.bodies import passages
from portal.editions.card import Card
from portal.editions.edition import Edition
from portal.editions.front_page import Section, in_section
from portal.editions.story import Report
from profiles.marks import Marks

STORIES_A_BRIEFING = 10

Covered = dict[str, list[int]]


@dataclass(frozen=True)
class Briefing:
    day: date
    cards: list[Card]

    @property
    def stories(self) -> list[tuple[Card, list[tuple[str, Report]]]]:
        return [(card, passages(card.sentences)) for card in self.cards]

    @property
    def articles(self) -> list[int]:
        return [article for card in self.cards for article in card.story.item.articles]


def briefing_for(edition: Edition, day: date, covered: Covered) -> Briefing:
    """What was mailed before `day` counts as read, so it comes back only with news, and as an update."""
    window = edition.window
    marks = Marks.since(edition.user, window.oldest)
    for mailed_on, articles in covered.items():
        if date.fromisoformat(mailed_on) < day:
            marks.read.update(articles)
    allowed = in_section(edition, Section(), marks)
    keys = edition.outlook.best(window.candidates, allowed, STORIES_A_BRIEFING, time.time())
    return Briefing(day, edition.cards(edition.stories(keys), marks))


def covered_after(briefing: Briefing, covered: Covered, edition: Edition) -> Covered:
    """Articles that have left the window cannot be repeated, so they are forgotten."""
    kept = {day: list(filter(edition.window.holds, articles)) for day, articles in covered.items()}
    kept[briefing.day.isoformat()] = briefing.articles
    return {day: articles for day, articles in kept.items() if articles}
