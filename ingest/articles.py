"""From an entry to an analysed article."""

import textwrap

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from ingest import schedule
from ingest.addresses import host_of, is_too_long
from ingest.choice import page_is_better, without_headline
from ingest.failures import Cause, FetchError
from ingest.hosts import HostBusy, visit
from ingest.http import FetchPolicy, Response
from ingest.models import Article, Correction, Kind, Page, Stage
from summarizer import analysis

LONGEST_TEXT = 500_000
SHORTEST_LINKED_ARTICLE = 200
"""Characters. With less, a link on a section page or in a sitemap is taken not to be an article."""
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


@transaction.atomic
def take_page(article: Article, reply: Response) -> None:
    unchanged = Article.objects.filter(pk=article.pk, stage=article.stage)
    if unchanged.update(stage=Stage.EXTRACT, error="", page_retry=None, page_tries=F("page_tries") + 1):
        page = Page(
            article=article, url=reply.url, content_type=reply.content_type.replace("\0", ""), body=reply.body
        )
        Page.objects.bulk_create(
            [page],
            update_conflicts=True,
            unique_fields=["article"],
            update_fields=["url", "content_type", "body"],
        )
        article.stage, article.error, article.page_retry = Stage.EXTRACT, "", None


@transaction.atomic
def abandon_page(article: Article, reason: str) -> None:
    """For a page that ran away with its extractor. The article goes on with its feed's text."""
    Page.objects.filter(article=article).delete()
    Article.objects.filter(pk=article.pk).update(error=reason, page_retry=None)
    article.error = reason


def extract_article(article: Article) -> None:
    """Settles the article's headline and text, and analyses them. Without a page, it only analyses."""
    rows = Article.objects.filter(pk=article.pk, stage=Stage.EXTRACT)
    current = rows.select_related("source", "page", "correction").first()
    if current is None:
        return
    is_new = not current.analysis_version
    page: Page | None = getattr(current, "page", None)
    correction: Correction | None = getattr(current, "correction", None)
    if correction:
        _correct(current, correction)
    if page:
        _read_page(current, page, is_new)
    if is_new and _is_no_article(current):
        rows.delete()
        return
    current.title = current.title or _made_up_headline(current)
    current.text = without_headline(current.text, current.title)
    if current.picture_url and not current.has_thumbnail and not current.picture_tries:
        current.picture_host, current.picture_due = host_of(current.picture_url), timezone.now()
    analysed = analysis.analyse(current.text, current.title)
    current.language, current.stored_analysis = analysed.language, analysed.dump()
    current.analysis_version = analysis.VERSION
    with transaction.atomic():
        if rows.update(stage=Stage.GROUP, **{name: getattr(current, name) for name in _EXTRACTED}):
            for used in filter(None, (page, correction)):
                used.delete()


def _correct(article: Article, correction: Correction) -> None:
    article.title = correction.title or article.title
    if correction.text and (not article.text_from_page or len(correction.text) >= len(article.text)):
        article.text, article.text_from_page = correction.text, False


def _read_page(article: Article, page: Page, is_new: bool) -> None:
    from ingest.extraction import extract

    found = extract(bytes(page.body), page.url, page.content_type)
    # A revised page may well be shorter than it was, but not by half: that is a stub.
    to_beat = article.text[: len(article.text) // 2] if article.text_from_page else article.text
    text = without_headline(found.text, article.title)[:LONGEST_TEXT]
    if page_is_better(text, to_beat, article.title or found.title, page.url):
        article.text, article.text_from_page = text, True
        if not article.title or article.source.kind == Kind.SECTION:
            article.title = found.title or article.title
    elif len(text) > len(article.text) or not text:
        article.error = "The page holds no article. It may be a paywall, a consent form or a robot check."
        if not is_new or not article.text:
            return
    if is_new and article.source.kind in (Kind.SECTION, Kind.SITEMAP):
        article.published = min(found.published or article.published, article.published)
    if found.picture and found.picture != article.picture_url and not is_too_long(found.picture):
        article.picture_url, article.spare_picture_url = found.picture, article.picture_url


def _is_no_article(article: Article) -> bool:
    """A bare link is a guess, which only its page can confirm."""
    is_guess = article.source.kind == Kind.SECTION or (
        article.source.kind == Kind.SITEMAP and not article.title
    )
    return is_guess and len(article.text) < SHORTEST_LINKED_ARTICLE and not article.page_retry


def _made_up_headline(article: Article) -> str:
    """Short posts often have no title: their first words stand in."""
    opening = article.text.partition("\n")[0]
    return textwrap.shorten(opening[:1000], MADE_UP_HEADLINE, placeholder="…").lstrip("…") or (
        opening[:MADE_UP_HEADLINE] or f"From {article.outlet}"
    )
