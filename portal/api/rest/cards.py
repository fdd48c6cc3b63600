"""Stories and articles as JSON."""

from datetime import datetime

from pydantic import AliasPath, Field

from portal.api.rest.shapes import Page, Shown
from portal.editions.front_page import CardPage


class Report(Shown):
    id: int
    title: str
    url: str
    """At its publisher. Empty if the feed gave none."""
    outlet: str
    source: int
    published: datetime
    language: str


class Cited(Shown):
    """A summary's sentence. `start` and `end` place it in its article's `text`, in characters."""

    text: str
    article: int = Field(validation_alias=AliasPath("report", "id"))
    start: int
    end: int


class Story(Shown):
    id: int
    title: str
    summary: str
    """Made for the token's owner, from the publishers' own sentences."""
    category: str
    articles: list[Report] = Field(validation_alias="reports")
    """Oldest first, less those of muted sources."""
    sentences: list[Cited]
    published: datetime
    """That of its latest article."""
    read: bool
    is_update: bool
    """The story was read and has real news since. The summary then holds only what is new."""
    saved: bool
    followed: bool


class Stories(Page):
    items: list[Story]

    @classmethod
    def of(cls, page: CardPage) -> Stories:
        return cls.model_validate({"items": page.cards, "cursor": page.cursor or None})
