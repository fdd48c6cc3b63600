"""Fetching an article's page, which is stored until its text is extracted."""

from django.db import transaction
from django.utils import timezone

from ingest import plain, schedule, sql
from ingest.failures import Cause, FetchError
from ingest.hosts import HostBusy, visit
from ingest.http import FetchPolicy, Response
from ingest.markup import without_code
from ingest.models import Article, Page, Stage

ACCEPT = {"Accept": "text/html, application/xhtml+xml;q=0.9, */*;q=0.5"}
STORE = f"""
    INSERT INTO {Page._meta.db_table} (article_id, url, content_type, body) VALUES (%s, %s, %s, %s)
    ON CONFLICT (article_id) DO UPDATE
    SET url = excluded.url, content_type = excluded.content_type, body = excluded.body
"""


def fetch_page(article: Article, policy: FetchPolicy) -> None:
    """If the page cannot be had, the article goes on with its feed's text. A busy host leaves it as it is."""
    try:
        take_page(article, visit(article.url, policy, ACCEPT, wanted=_may_be_html))
    except HostBusy:
        pass
    except FetchError as error:
        tries = article.page_tries + (error.cause is not Cause.OFFLINE)
        is_lasting = error.cause is Cause.LASTING
        retry = None if is_lasting else schedule.next_try(tries, error.wait_until, timezone.now())
        stage = Stage.EXTRACT if article.stage == Stage.FETCH else article.stage
        outcome = {"stage": stage, "error": str(error), "page_retry": retry, "page_tries": tries}
        if sql.update(article, outcome, stage=article.stage):
            article.stage = stage


def _may_be_html(content_type: str) -> bool:
    return not content_type or "html" in content_type


def take_page(article: Article, reply: Response) -> None:
    page = [article.pk, reply.url, plain.line(reply.content_type), without_code(reply.body)]
    outcome = {"stage": Stage.EXTRACT, "error": "", "page_retry": None, "page_tries": article.page_tries + 1}
    with transaction.atomic():
        if sql.update(article, outcome, stage=article.stage):
            sql.rows(STORE, page)
            article.stage = Stage.EXTRACT


@transaction.atomic
def abandon_page(article: Article, reason: str) -> None:
    """For a page that ran away with its extractor. The article goes on with its feed's text."""
    Page.objects.filter(article=article).delete()
    Article.objects.filter(pk=article.pk).update(error=reason, page_retry=None)
    article.error = reason
