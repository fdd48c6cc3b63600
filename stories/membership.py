"""Recording which story each article belongs to."""

from collections.abc import Sequence

from django.db import transaction

from ingest.models import Article
from stories.models import Membership, Story
from stories.revisions import touch_articles


@transaction.atomic
def group_articles(articles: Sequence[Article]) -> None:
    """The caller holds the grouping lease. An article that was revised comes through again."""
    for article in articles:
        if not Membership.objects.filter(article=article).exists():
            Membership.objects.create(article=article, story=Story.objects.create())
    touch_articles(article.pk for article in articles)
