"""How much the site holds, and how much is waiting."""

from ingest.models import Article, Source, Stage
from stories.models import Membership


def counts() -> dict[str, int]:
    return {
        "sources": Source.objects.count(),
        "failing_sources": Source.objects.filter(failures__gt=0).count(),
        "articles": Article.objects.filter(stage=Stage.READY).count(),
        "stories": Membership.objects.values("story").distinct().count(),
        "pending": Article.objects.filter(stage__lt=Stage.READY).count(),
    }
