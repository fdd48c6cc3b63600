"""A reader's personal feeds, and the secret that opens them."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID, uuid5

from django.urls import reverse

from portal.api.delivery.atom import Category, Entry, Feed
from portal.api.delivery.bodies import item_html
from portal.api.delivery.models import FeedKey, new_secret
from portal.editions.card import Card
from portal.editions.dossier import dossier
from portal.editions.edition import Angle, Edition
from portal.editions.front_page import CARDS_A_PAGE, Section, front_page
from portal.editions.shelves import shelf
from portal.editions.story import CoveredStory
from profiles.marks import Marks
from profiles.models import User

ID_SPACE = UUID("7d0b6c1e-52a4-4f0b-9a57-3c8e1f6d2b90")
KEY_HOLDER = """
    SELECT * FROM profiles_user
    WHERE is_active AND id = (SELECT user_id FROM delivery_feedkey WHERE secret = %s)
"""


def renew_key(user: User) -> str:
    """Every address that the reader had before stops working."""
    return FeedKey.objects.update_or_create(user=user, defaults={"secret": new_secret()})[0].secret


def revoke_key(user: User) -> None:
    FeedKey.objects.filter(user=user).delete()


def key_holder(secret: str) -> User | None:
    return next(iter(User.objects.raw(KEY_HOLDER, [secret])), None)


@dataclass(frozen=True)
class PersonalFeeds:
    """An entry is named after an article, never a story, since a story's id may end in a merge."""

    user: User
    edition: Edition
    site: str
    """What comes before a path to make it an address."""
    path: str

    def front(self, category: str = "") -> Feed:
        cards = front_page(self.edition, Section(category)).cards
        # Ranks drift by the minute; in time order, the feed changes only when its stories do.
        cards.sort(key=lambda card: (card.published, card.id), reverse=True)
        entries = (self._entry(card, min(card.story.item.articles)) for card in cards)
        page = reverse("category", args=[category]) if category else reverse("front")
        return self._feed(category.capitalize() or "Front page", page, entries)

    def saved(self) -> Feed:
        cards = shelf(self.edition, "saved").cards
        saved = Marks.on(self.user, [each for card in cards for each in card.story.item.articles]).saved
        entries = (
            self._entry(card, min(kept))
            for card in cards
            if (kept := saved.intersection(card.story.item.articles))
        )
        return self._feed("Saved", reverse("saved"), entries)

    def story(self, story: CoveredStory) -> Feed:
        """The first report, and each later one that brought something new."""
        first, *later = dossier(story, self.edition.unmuted(story)).timeline
        reports = [first.report, *(each.report for each in later if each.news)][::-1][:CARDS_A_PAGE]
        summaries = self.edition.summaries([Angle(story, (report,)) for report in reports])
        entries = (
            Entry(
                id=self._id(f"report {report.id}"),
                title=report.title,
                link=self.site + reverse("article", args=[report.id]),
                author=report.outlet,
                published=report.published,
                updated=report.published,
                html=item_html(sentences),
            )
            for report, sentences in zip(reports, summaries, strict=True)
        )
        return self._feed(first.report.title, reverse("story", args=[story.id]), entries)

    @property
    def _asked_for(self) -> str:
        """The path without its secret: a feed keeps its id when the secret is renewed or its story merged."""
        return self.path.split("/", 3)[3]

    def _feed(self, title: str, page: str, entries: Iterable[Entry]) -> Feed:
        name = self._id(f"feed {self._asked_for}")
        return Feed(name, f"Nutgraf: {title}", self.site + page, self.site + self.path, list(entries))

    def _entry(self, card: Card, anchor: int) -> Entry:
        return Entry(
            id=self._id(f"story {anchor}"),
            title=f"Update: {card.title}" if card.is_update else card.title,
            link=self.site + card.path,
            author=card.lead.outlet,
            published=card.reports[0].published,
            updated=card.published,
            html=item_html(card.sentences),
            categories=[Category(card.kicker)] if card.kicker else [],
        )

    def _id(self, name: str) -> str:
        """The moment of joining tells this reader from one with the same number on another site."""
        return uuid5(ID_SPACE, f"{self.user.pk} {self.user.date_joined.timestamp():.0f} {name}").urn
