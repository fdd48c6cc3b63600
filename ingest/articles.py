"""From an entry to an analysed article."""

from django.db import transaction

from ingest.extraction import extract
from ingest.http import FetchError, FetchPolicy, fetch
from ingest.models import Article, Page, Stage
from summarizer import analysis


def fetch_page(article: Article, policy: FetchPolicy) -> None:
    try:
        Page.objects.update_or_create(article=article, defaults={"body": fetch(article.url, policy).body})
    except FetchError as error:
        article.error = str(error)
    article.stage = Stage.EXTRACT
    article.save(update_fields=["error", "stage"])


def extract_article(article: Article) -> None:
    if page := Page.objects.filter(article=article).first():
        article.text = max(extract(bytes(page.body), article.url).text, article.text, key=len)
    analysed = analysis.analyse(article.text, article.title)
    article.language, article.stored_analysis = analysed.language, analysed.dump()
    article.analysis_version, article.stage = analysis.VERSION, Stage.GROUP
    with transaction.atomic():
        article.save()
        Page.objects.filter(article=article).delete()
