"""Recording which category a source or an article belongs to."""

from collections.abc import Iterable, Sequence
from itertools import batched

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from categorizer.current import Lists, current_lists, hold_lists
from categorizer.models import Basis, Filing, Learning, SourceLabel
from categorizer.signals import refiled
from ingest.models import Article, Listing, Source
from summarizer.errors import Refusal

BATCH = 100
RECENT = 5000
"""How many of the newest articles follow a change to the lists. Older ones stay where they were filed."""


def label_source(source: Source, folders: Iterable[str]) -> int | None:
    """Labels a source that has no label yet, if one of its folders names a category, and says which."""
    category = current_lists().sections.of_folders(folders)
    if category is None or source_label(source.pk) is not None:
        return None
    set_source_label(source.pk, category)
    return category


def source_label(source_id: int) -> int | None:
    return source_labels([source_id]).get(source_id)


def source_labels(source_ids: Iterable[int]) -> dict[int, int]:
    return dict(SourceLabel.in_force.filter(source__in=source_ids).values_list("source", "category"))


@transaction.atomic
def set_source_label(source_id: int, category_id: int | None) -> None:
    """None makes it a general feed."""
    lists, before = hold_lists(), source_label(source_id)
    if before and category_id and lists.homes[before] == lists.homes.get(category_id):
        # One is merged into the other, which has moved the articles.
        SourceLabel.objects.filter(source=source_id).update(category=category_id)
        return
    if category_id is None:
        SourceLabel.objects.filter(source=source_id).delete()
    else:
        lists.name_of(category_id)
        if not (source := Source.objects.filter(pk=source_id).first()):
            raise Refusal("That source has been removed.")
        SourceLabel(source=source, category_id=category_id, after_fallback=source.fell_back).save()
    refile_sources([source_id], Filing.objects.all())


def refile_sources(source_ids: Iterable[int], among: QuerySet[Filing]) -> None:
    """The newest of their articles now, and the rest in the background."""
    listed = among.filter(article__in=Listing.objects.filter(source__in=source_ids).values("article"))
    if listed.exclude(basis=Basis.EDITOR).update(stale=True):
        refile_stale(listed)
        Learning.objects.update(outdated=True)


def editor_label(article_id: int) -> int | None:
    labelled = Filing.objects.filter(article=article_id, basis=Basis.EDITOR)
    return labelled.values_list("category", flat=True).first()


@transaction.atomic
def set_editor_label(article_id: int, category_id: int | None) -> None:
    """None hands the article back to its feed's label or to the categorizer."""
    lists = hold_lists()
    filing = Filing.objects.filter(article=article_id)
    if not filing.update(basis=Basis.GUESS if category_id is None else Basis.EDITOR, filed=timezone.now()):
        raise Refusal("That article is no longer on the site.")
    if category_id is None:
        refile([article_id])
    else:
        lists.name_of(category_id)
        filing.update(category=category_id, filed_under=category_id, weak=False, stale=False)
        refiled.send(Filing, article_ids=[article_id])
    Learning.objects.filter(language__in=filing.values("language")).update(outdated=True)


def file_articles(articles: Sequence[Article]) -> None:
    """Files new articles, and revised ones again."""
    for batch in batched(articles, BATCH):
        _file(batch, new_text=True)


def refile(article_ids: Sequence[int]) -> None:
    for batch in batched(article_ids, BATCH):
        _file(list(Article.objects.filter(pk__in=batch)), new_text=False)


def refile_stale(among: QuerySet[Filing]) -> int:
    """Refiles the newest batch, and says how many that was."""
    article_ids = list(
        among.filter(stale=True).order_by("-article").values_list("article", flat=True)[:BATCH]
    )
    refile(article_ids)
    return len(article_ids)


def recent_filings() -> QuerySet[Filing]:
    older = Filing.objects.order_by("-article").values_list("article", flat=True)[RECENT : RECENT + 1]
    return Filing.objects.filter(article__gt=max(older, default=0))


@transaction.atomic
def _file(articles: Sequence[Article], *, new_text: bool) -> None:
    lists = hold_lists()
    before = Filing.objects.in_bulk([article.pk for article in articles])
    labels = feed_labels([article.pk for article in articles])
    filings, moved = [], []
    for article in articles:
        old = before.get(article.pk)
        if old and old.basis == Basis.EDITOR:
            category, basis, weak = old.category_id, Basis.EDITOR, False
        else:
            category, basis, weak = _place(article, labels.get(article.pk), lists)
        filing = Filing(
            article=article,
            category_id=category,
            filed_under_id=category,
            weak=weak,
            basis=basis,
            language=article.language,
        )
        if old and old.category_id == category:
            filing.filed_under_id = old.filed_under_id
        if old and old.basis == basis and not new_text:
            filing.filed = old.filed
        if old and (old.category_id, old.weak) != (category, weak):
            moved.append(article.pk)
        filings.append(filing)
    columns = ["category", "filed_under", "weak", "basis", "language", "filed", "stale"]
    Filing.objects.bulk_create(
        filings, update_conflicts=True, unique_fields=["article"], update_fields=columns
    )
    if new_text:
        spoken = {article.language for article in articles}
        Learning.objects.bulk_create([Learning(language=each) for each in spoken], ignore_conflicts=True)
    if moved:
        refiled.send(Filing, article_ids=moved)


def _place(article: Article, feed_label: int | None, lists: Lists) -> tuple[int, Basis, bool]:
    if feed_label is not None:
        return lists.homes[feed_label], Basis.FEED, False
    if (section := lists.sections.of_article(article.url, article.tags)) is not None:
        return section, Basis.TAG, False
    verdict = lists.classifier(article.language).classify(article.analysis())
    return lists.ids[verdict.category], Basis.GUESS, verdict.weak


def feed_labels(article_ids: Iterable[int]) -> dict[int, int]:
    """By article id, the label of the first labelled feed that listed it."""
    # Given one join, SQLite starts from the labels, and reads every listing of every labelled feed.
    listings = list(
        Listing.objects.filter(article__in=article_ids).order_by("-pk").values_list("article", "source")
    )
    labels = source_labels({source for _, source in listings})
    return {article: labels[source] for article, source in listings if source in labels}
