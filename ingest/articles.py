"""From an entry to an analysed article."""

import textwrap

from django.db import transaction
from django.utils import timezone

from ingest import plain, schedule
from ingest.addresses import host_of, is_too_long
from ingest.choice import page_is_better, without_headline
from ingest.entries import LONGEST_TEXT, LONGEST_TITLE
from ingest.failures import Cause, FetchError
from ingest.hosts import HostBusy, visit
from ingest.http import FetchPolicy, Response
from ingest.markup import without_code
from ingest.models import Article, Correction, Page, Stage
from summarizer import analysis

SHORTEST_GUESS = 200
"""Characters. With fewer, a link on a section page or in a sitemap is taken not to be an article."""
MADE_UP_HEADLINE = 100
ACCEPT = {"Accept": "text/html, application/xhtml+xml;q=0.9, */*;q=0.5"}

_EXTRACTED = (
    *("title", "text", "text_from_page", "published", "error", "language", "stored_analysis"),
    *("analysis_version", "picture_url", "spare_picture_url", "picture_host", "picture_due"),
)


def fetch_page(article: Article, policy: FetchPolicy) -> None:
    """If the page cannot be had, the article goes on with its feed's text. A busy host leaves it as it is."""
    try:
        take_page(article, visit(article.url, policy, ACCEPT, wanted=_may_be_html))
    except HostBusy:
        pass
    except FetchError as error:
        tries = article.page_tries + (error.cause is not Cause.OFFLINE)
        retry = (
            None
            if error.cause is Cause.LASTING
            else schedule.next_try(tries, error.wait_until, timezone.now())
        )
        stage = Stage.EXTRACT if article.stage == Stage.FETCH else article.stage
        unchanged = Article.objects.filter(pk=article.pk, stage=article.stage)
        if unchanged.update(stage=stage, error=str(error), page_retry=retry, page_tries=tries):
            article.stage = stage


def _may_be_html(content_type: str) -> bool:
    return not content_type or "html" in content_type


def take_page(article: Article, reply: Response) -> None:
    content_type, body = plain.line(reply.content_type), without_code(reply.body)
    unchanged = Article.objects.filter(pk=article.pk, stage=article.stage)
    with transaction.atomic():
        if unchanged.update(
            stage=Stage.EXTRACT, error="", page_retry=None, page_tries=article.page_tries + 1
        ):
            page = Page(article_id=article.pk, url=reply.url, content_type=content_type, body=body)
            Page.objects.bulk_create(
                [page],
                update_conflicts=True,
                unique_fields=["article"],
                update_fields=["url", "content_type", "body"],
            )
            article.stage = Stage.EXTRACT


@transaction.atomic
def abandon_page(article: Article, reason: str) -> None:
    """For a page that ran away with its extractor. The article goes on with its feed's text."""
    Page.objects.filter(article=article).delete()
    Article.objects.filter(pk=article.pk).update(error=reason, page_retry=None)
    article.error = reason


def extract_article(article: Article) -> None:
    """Settles the article's headline and text, and analyses them. Without a page, it only analyses."""
    unchanged = Article.objects.filter(pk=article.pk, stage=Stage.EXTRACT)
    is_new = not article.analysis_version
    pages, corrections = Page.objects.filter(pk=article.pk), Correction.objects.filter(pk=article.pk)
    for correction in () if is_new else corrections:
        _correct(article, correction)
    for page in pages:
        _read_page(article, page)
    if is_new and article.is_guess and len(article.text) < SHORTEST_GUESS and not article.page_retry:
        unchanged.delete()
        return
    article.title = article.title or _made_up_headline(article)
    article.text = without_headline(article.text, article.title)
    if article.picture_url and not article.has_thumbnail and not article.picture_tries:
        article.picture_host, article.picture_due = host_of(article.picture_url), timezone.now()
    analysed = analysis.analyse(article.text, article.title)
    article.language, article.stored_analysis = analysed.language, analysed.dump()
    article.analysis_version = analysis.VERSION
    with transaction.atomic():
        if unchanged.update(stage=Stage.GROUP, **{name: getattr(article, name) for name in _EXTRACTED}):
            pages.delete()
            if not is_new:
                corrections.delete()


def _correct(article: Article, correction: Correction) -> None:
    article.title = correction.title or article.title
    if correction.text and (not article.text_from_page or len(correction.text) >= len(article.text)):
        article.text, article.text_from_page = correction.text, False


def _read_page(article: Article, page: Page) -> None:
    from ingest.extraction import extract

    found = extract(bytes(page.body), page.url, page.content_type)
    # A revised page may well be shorter than it was, but not by half: that is a stub.
    to_beat = article.text[: len(article.text) // 2] if article.text_from_page else article.text
    text = without_headline(found.text, article.title)[:LONGEST_TEXT]
    if page_is_better(text, to_beat, article.title or found.title, page.url):
        article.text, article.text_from_page = text, True
        if article.is_guess or not article.title:
            article.title = found.title[:LONGEST_TITLE] or article.title
    elif len(text) > len(article.text) or not text:
        article.error = "The page holds no article. It may be a paywall, a consent form or a robot check."
    if article.is_guess and not article.analysis_version:
        article.published = min(found.published or article.published, article.published)
    if found.picture and found.picture != article.picture_url and not is_too_long(found.picture):
        article.picture_url, article.spare_picture_url = found.picture, article.picture_url


def _made_up_headline(article: Article) -> str:
    """Short posts often have no title: their first words stand in."""
    opening = article.text.partition("\n")[0]
    return textwrap.shorten(opening[:1000], MADE_UP_HEADLINE, placeholder="…").lstrip("…") or (
        opening[:MADE_UP_HEADLINE] or f"From {article.outlet}"
    )
