"""Recording which category a source or an article belongs to."""

from collections.abc import Iterable, Sequence

from categorizer.current import current_lists
from categorizer.models import Category, Filing, SourceLabel
from ingest.models import Article, Source


def label_source(source: Source, folders: Iterable[str]) -> None:
    """Labels the source with a folder that is named like a category, if there is one."""
    if category := Category.objects.filter(name__in=[folder.strip().lower() for folder in folders]).first():
        SourceLabel.objects.get_or_create(source=source, defaults={"category": category})


def file_articles(articles: Sequence[Article]) -> None:
    lists = current_lists()
    ids = {name: category_id for category_id, name in lists.categories.items()}
    labels = dict(SourceLabel.objects.values_list("source_id", "category_id"))
    filings = []
    for article in articles:
        if label := labels.get(article.source_id):
            filings.append(Filing(article=article, category_id=label))
        else:
            verdict = lists.classifier(article.language).classify(article.analysis())
            filings.append(Filing(article=article, category_id=ids[verdict.category], weak=verdict.weak))
    Filing.objects.bulk_create(filings, ignore_conflicts=True)


def source_label(source_id: int) -> int | None:
    return SourceLabel.objects.filter(source=source_id).values_list("category", flat=True).first()


def set_source_label(source_id: int, category_id: int | None) -> None:
    """None makes it a general feed."""
    if category_id is None:
        SourceLabel.objects.filter(source=source_id).delete()
    else:
        SourceLabel.objects.update_or_create(source_id=source_id, defaults={"category_id": category_id})
