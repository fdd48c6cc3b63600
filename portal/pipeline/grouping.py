"""The last step: filing and grouping, in batches, by one worker at a time."""

from collections.abc import Sequence

from django.db.models import QuerySet

from ingest.models import Article, Stage
from portal.pipeline.jobs import Step, report_failure, run_job
from portal.pipeline.leases import in_hand, lease
from portal.pipeline.steps import set_aside

BATCH = 200


def _analysed() -> QuerySet[Article]:
    return Article.objects.filter(stage=Stage.GROUP).order_by("published", "id")


def _make_ready(articles: Sequence[Article]) -> None:
    from categorizer.filing import file_articles
    from stories.membership import group_articles

    file_articles(articles)
    group_articles(articles)
    # One that was revised meanwhile is on its way round again.
    _analysed().filter(pk__in=[article.pk for article in articles]).update(stage=Stage.READY)


ALONE = Step("grouping of article", _analysed, lambda article: _make_ready([article]), set_aside)


def more_are_coming() -> bool:
    """Whether a batch would be fuller for waiting."""
    return Article.objects.filter(stage__lt=Stage.GROUP).exists() and _analysed()[:BATCH].count() < BATCH


def group_batch() -> int:
    """Returns how many articles it took. After a batch has failed, the culprit is sought one by one."""
    if not _analysed().exists():
        return 0
    with lease("grouping") as tries:
        if not tries:
            return 0
        articles = list(_analysed().exclude(pk__in=in_hand(ALONE.name))[:BATCH])
        if tries == 1 and articles:
            _make_ready(articles)
            return len(articles)
        for article in articles:
            try:
                run_job(ALONE, article.pk)
            except Exception as error:
                report_failure(f"The {ALONE.name} {article.pk}", error)
        return len(articles)
