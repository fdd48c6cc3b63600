"""Taking everything that is due through all the stages."""

from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from categorizer.filing import file_articles
from ingest.articles import extract_article, fetch_page
from ingest.models import Article, Source, Stage
from ingest.sources import check_source
from stories.membership import group_articles

FETCH_THREADS = 8


def refresh(force: bool = False) -> None:
    """Returns when the articles of the sources that were due are ready to read."""
    sources = Source.objects.filter(paused=False)
    if not force:
        sources = sources.filter(next_check__lte=timezone.now())
    with ThreadPoolExecutor(FETCH_THREADS) as threads:
        list(threads.map(lambda source: check_source(source, settings.FETCH_POLICY), sources))
        waiting = Article.objects.filter(stage=Stage.FETCH)
        list(threads.map(lambda article: fetch_page(article, settings.FETCH_POLICY), waiting))
    process_fetched()


def process_fetched() -> None:
    """Takes the articles that need no network to the front page, in the calling thread."""
    for article in Article.objects.filter(stage=Stage.EXTRACT):
        extract_article(article)
    articles = list(Article.objects.filter(stage=Stage.GROUP).order_by("published"))
    with transaction.atomic():
        file_articles(articles)
        group_articles(articles)
        Article.objects.filter(pk__in=[article.pk for article in articles]).update(stage=Stage.READY)
