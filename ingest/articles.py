"""From an entry, and its page if that was fetched, to an analysed article."""

import textwrap
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from ingest import sql
from ingest.addresses import host_of, is_too_long
from ingest.choice import page_is_better, without_headline
from ingest.entries import LONGEST_TEXT, LONGEST_TITLE
from ingest.models import Article, Correction, Page, Stage
from summarizer import analysis

SHORTEST_GUESS = 200
"""Characters. With fewer, a link on a section page or in a sitemap is taken not to be an article."""
MADE_UP_HEADLINE = 100

_PAGE = f"SELECT url, content_type, body FROM {Page._meta.db_table} WHERE article_id = %s"
_EXTRACTED = (
    *("title", "text", "text_from_page", "published", "error", "language", "stored_analysis"),
    *("analysis_version", "picture_url", "spare_picture_url", "picture_host", "picture_due"),
)


def extract_articles(articles: Sequence[Article]) -> None:
    """Settles each one's headline and text, and analyses them. Without a page, it only analyses."""
    revised = [article.pk for article in articles if article.analysis_version]
    corrections = Correction.objects.in_bulk(revised)
    kept, dropped = [], []
    for article in articles:
        if article.pk in corrections:
            _correct(article, corrections[article.pk])
        # One at a time, as a page can be megabytes.
        for url, content_type, body in sql.rows(_PAGE, [article.pk]):
            _read_page(article, url, content_type, bytes(body))
        if _is_wrong_guess(article):
            dropped.append(article.pk)
        else:
            _analyse(article)
            kept.append(article)
    with transaction.atomic():
        stored = [article.pk for article in kept if _store(article)]
        Page.objects.filter(pk__in=stored).delete()
        if corrections:
            Correction.objects.filter(pk__in=corrections.keys() & stored).delete()
        if dropped:
            Article.objects.filter(pk__in=dropped, stage=Stage.EXTRACT).delete()


def _is_wrong_guess(article: Article) -> bool:
    is_final = not article.analysis_version and not article.page_retry
    return article.is_guess and is_final and len(article.text) < SHORTEST_GUESS


def _analyse(article: Article) -> None:
    article.title = article.title or _made_up_headline(article)
    article.text = without_headline(article.text, article.title)
    if article.picture_url and not article.has_thumbnail and not article.picture_tries:
        article.picture_host, article.picture_due = host_of(article.picture_url), timezone.now()
    analysed = analysis.analyse(article.text, article.title)
    article.language, article.stored_analysis = analysed.language, analysed.dump()
    article.analysis_version = analysis.VERSION


def _store(article: Article) -> bool:
    """False if another worker has moved it on meanwhile."""
    extracted = {name: getattr(article, name) for name in _EXTRACTED}
    return sql.update(article, {"stage": Stage.GROUP, **extracted}, stage=Stage.EXTRACT)


def _correct(article: Article, correction: Correction) -> None:
    article.title = correction.title or article.title
    if correction.text and (not article.text_from_page or len(correction.text) >= len(article.text)):
        article.text, article.text_from_page = correction.text, False


def _read_page(article: Article, url: str, content_type: str, body: bytes) -> None:
    from ingest.extraction import extract

    found = extract(body, url, content_type)
    # A revised page may well be shorter than it was, but not by half: that is a stub.
    to_beat = article.text[: len(article.text) // 2] if article.text_from_page else article.text
    text = without_headline(found.text, article.title)[:LONGEST_TEXT]
    if page_is_better(text, to_beat, article.title or found.title, url):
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
