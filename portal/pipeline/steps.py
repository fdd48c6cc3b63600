"""The steps that an article takes: what waits for each, what it does, and how it gives up.

Each imports its code when first run, so that a process holds only the libraries of its own steps.
"""

import logging
from collections.abc import Iterable, Sequence

from django.conf import settings
from django.db.models import QuerySet

from ingest import due, sql
from ingest.models import Article, Page, Source, Stage
from portal.pipeline.jobs import Step
from stories.revisions import touch_articles
from summarizer.errors import Refusal

# Fetching outruns extraction, and a page takes thirty times the room of its text.
MOST_PAGES_STORED = 200
KEPT_FAILING = "Nutgraf failed on this several times. The log may say why."
_DUE_FOR_ITS_PAGE = f"""
    SELECT id, url, stage, page_tries FROM {Article._meta.db_table} WHERE id = %s AND stage = {Stage.FETCH:d}
"""

log = logging.getLogger(__name__)


def _if_due_for_its_page(item: int) -> Iterable[Article]:
    return Article.objects.raw(_DUE_FOR_ITS_PAGE, [item])


def _check(source: Source) -> None:
    from ingest.sources import check_source

    failures = source.failures
    check_source(source, settings.FETCH_POLICY)
    if source.failures != failures:
        outcome = f"failed: {source.error}" if source.failures else "works again."
        log.info("The source %d, %s, %s", source.pk, source.title or source.host, outcome)


def _back_off(source: Source) -> None:
    from ingest.sources import record_failure

    record_failure(source, Refusal(KEPT_FAILING))


def _fetch(article: Article) -> None:
    from ingest.pages import fetch_page

    fetch_page(article, settings.FETCH_POLICY)


def _do_without_page(article: Article) -> None:
    Article.objects.filter(pk=article.pk).update(stage=Stage.EXTRACT, error=KEPT_FAILING, page_retry=None)


def _room_for_pages() -> bool:
    [(stored,)] = sql.rows(f"SELECT COUNT(*) FROM {Page._meta.db_table}")
    return bool(stored < MOST_PAGES_STORED)


def _fetch_picture(article: Article) -> None:
    from ingest.pictures import fetch_picture

    if fetch_picture(article, settings.FETCH_POLICY):
        touch_articles([article.pk])


def _do_without_picture(article: Article) -> None:
    Article.objects.filter(pk=article.pk).update(picture_due=None)


def _fetched() -> QuerySet[Article]:
    return Article.objects.filter(stage=Stage.EXTRACT).order_by("-id")


def extract_all(articles: Sequence[Article]) -> None:
    from ingest.articles import extract_articles

    extract_articles(articles)


def _stop_extracting(article: Article) -> None:
    """The page is the likely culprit, so the feed's text gets its own tries."""
    from ingest.pages import abandon_page

    if Page.objects.filter(article=article).exists():
        abandon_page(article, KEPT_FAILING)
    else:
        _set_aside(article)


def _analysed() -> QuerySet[Article]:
    return Article.objects.filter(stage=Stage.GROUP).order_by("published", "id")


def group_all(articles: Sequence[Article]) -> None:
    from categorizer.filing import file_articles
    from stories.membership import group_articles

    file_articles(articles)
    group_articles(articles)
    # One that was revised meanwhile is on its way round again.
    _analysed().filter(pk__in=[article.pk for article in articles]).update(stage=Stage.READY)


def _set_aside(article: Article) -> None:
    Article.objects.filter(pk=article.pk).update(stage=Stage.SET_ASIDE, error=KEPT_FAILING)


def retry_set_aside() -> int:
    return Article.objects.filter(stage=Stage.SET_ASIDE).update(stage=Stage.FETCH, error="")


CHECK = Step("source", due.sources_due, _check, _back_off, "host")
FETCH = Step("page", due.pages_due, _fetch, _do_without_page, "host", _room_for_pages, _if_due_for_its_page)
FETCH_AGAIN = Step("page retry", due.page_retries_due, _fetch, _do_without_page, "host", _room_for_pages)
PICTURE = Step("picture", due.pictures_due, _fetch_picture, _do_without_picture, "picture_host")
EXTRACT = Step("extraction", _fetched, lambda article: extract_all([article]), _stop_extracting)
GROUP = Step("grouping of article", _analysed, lambda article: group_all([article]), _set_aside)

NEEDED_FOR_READING = (CHECK, FETCH, FETCH_AGAIN)
NETWORK = (*NEEDED_FOR_READING, PICTURE)
