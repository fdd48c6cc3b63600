"""The archive, article by article."""

from django.db.models import F, QuerySet
from django.http import Http404
from ninja import Path, Query
from pydantic import Field

from ingest.models import Article as Stored
from portal.api.rest.cards import Cited, Report
from portal.api.rest.roles import Call, Calls
from portal.api.rest.shapes import Id, Page, Paging
from portal.editions.edition import Angle, Edition
from profiles.roles import Role

calls = Calls("Articles", Role.READER)


class ArticlesQuery(Paging):
    source: Id | None = None
    """Keep to those that this source listed first."""


class Article(Report):
    source: int = Field(validation_alias="source_id")
    story: int
    category: str


class WholeArticle(Article):
    text: str
    """Plain paragraphs, with an empty line between them."""
    summary: str = ""
    sentences: list[Cited] = []


class Articles(Page):
    items: list[Article]


def _readable() -> QuerySet[Stored]:
    grouped = Stored.objects.filter(membership__isnull=False).defer("stored_analysis")
    return grouped.annotate(story=F("membership__story"), category=F("filing__category__name"))


@calls.get("/articles", response=Articles)
def list_articles(request: Call, asked: Query[ArticlesQuery]) -> Articles:
    """Every article, the last to arrive first, whatever you have read or muted."""
    rows = _readable().filter(source=asked.source) if asked.source else _readable()
    articles, cursor = asked.newest_first(rows.defer("text"))
    return Articles.model_validate({"items": articles, "cursor": cursor})


@calls.get("/articles/{article_id}", response=WholeArticle)
def get_article(request: Call, article_id: Path[Id]) -> WholeArticle:
    """Its text, and your summary of it alone. Asking does not mark it read."""
    edition = Edition(request.auth)
    if stored := _readable().filter(pk=article_id).first():
        whole = WholeArticle.model_validate(stored)
        for story in edition.stories([whole.story]):
            if reports := tuple(report for report in story.reports if report.id == article_id):
                [sentences] = edition.summaries([Angle(story, reports)])
                whole.sentences = list(map(Cited.model_validate, sentences))
                whole.summary = " ".join(sentence.text for sentence in sentences)
                return whole
    raise Http404(f"There is no article {article_id}.")
