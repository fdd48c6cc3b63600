"""The newest articles go through the real pipeline. Copies of them and of their stories fill the rest."""

import random
from datetime import datetime, timedelta
from functools import cache

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from benchmarks.corpus import Text
from benchmarks.site.copying import copy_rows
from benchmarks.site.folders import FRESH_SECONDS, Size
from categorizer.filing import label_source
from categorizer.models import Filing
from ingest.models import Article, Listing, Source, Stage
from ingest.roster import add_source
from portal.pipeline.batches import process_fetched
from stories.membership import OPEN_FOR
from stories.models import Membership, SearchEntry, Story

OUTLETS = 15
# An event's articles are scattered over this share of the originals' time: some hours.
EVENT_SPREAD = 0.1


class Archive:
    """Ids rise with time, as on a real site. The originals have the highest."""

    def __init__(self, size: Size) -> None:
        self.size, self.now, self.originals = size, timezone.now(), 0

    def published(self, article: int) -> datetime:
        """The window stays full, and nothing is pruned, for as long as the site counts as fresh."""
        place, recent = self.size.articles - article, self.size.window
        window, kept = timedelta(days=settings.WINDOW_DAYS), timedelta(days=settings.KEEP_DAYS - 1)
        if place < recent:
            return self.now - (window - timedelta(seconds=FRESH_SECONDS)) * (place / recent)
        return self.now - window - (kept - window) * ((place - recent) / (self.size.articles - recent))

    def publish(self, events: list[list[Text]]) -> None:
        texts = _in_order_of_arrival(events, self.size.window)
        self.originals, chance = len(texts), random.Random(0)
        with transaction.atomic():
            for number, text in enumerate(texts, start=self.size.articles - len(texts) + 1):
                source, published = _source(chance.randrange(OUTLETS), text.category), self.published(number)
                article = Article.objects.create(
                    pk=number,
                    source=source,
                    key=str(number),
                    outlet=source.title,
                    url=f"https://{source.host}/{number}",
                    title=text.title,
                    text=text.text,
                    published=published,
                    first_seen=published,
                    stage=Stage.EXTRACT,
                )
                Listing.objects.create(source=source, article=article, key=article.key)
        process_fetched()

    def copy(self) -> None:
        def dated(article: int, days_later: int = 0) -> str:
            return connection.ops.adapt_datetimefield_value(self.published(article) + timedelta(days_later))

        connection.connection.create_function("dated", -1, dated)
        stories = Story.objects.aggregate(last=Max("id"))["last"]
        first = self.size.articles - self.originals + 1
        for copy in range((self.size.articles - 1) // self.originals, 0, -1):
            with transaction.atomic():
                _copy_articles(first, copy * self.originals, copy * stories)


def _copy_articles(first: int, back: int, stories_on: int) -> None:
    """The copy of an article has an id that is lower by `back`; of a story, higher by `stories_on`."""
    start, own, new = max(first, back + 1), f"id - {back}", f"article_id - {back}"
    theirs = f"article_id >= {start} ORDER BY article_id"
    dates = dict.fromkeys(("published", "first_seen"), f"dated({own})")
    copy_rows(Article, f"id >= {start}", id=own, key=own, url=f"url || '-{back}'", **dates)
    copy_rows(Listing, theirs, id="NULL", article_id=new, key=new)
    copy_rows(Filing, theirs, article_id=new, filed=f"dated({new})")
    copy_rows(SearchEntry, theirs, article_id=new)
    their_stories = f"id IN (SELECT story_id FROM stories_membership WHERE article_id >= {start})"
    copy_rows(Story, their_stories, id=f"id + {stories_on}")
    copy_rows(
        Membership,
        theirs,
        article_id=new,
        story_id=f"story_id + {stories_on}",
        copy_of=f"CASE WHEN copy_of > {back} THEN copy_of - {back} END",
        open_until=f"dated({new}, {OPEN_FOR.days})",
    )


def _in_order_of_arrival(events: list[list[Text]], most: int) -> list[Text]:
    chance, arrivals = random.Random(0), []
    for event in chance.sample(events, len(events)):
        begins = chance.random()
        arrivals += [((begins + chance.random() * EVENT_SPREAD), text) for text in event]
    return [text for _, text in sorted(arrivals[:most])]


@cache
def _source(outlet: int, category: str) -> Source:
    """Paused, so that nothing ever asks for its made-up address."""
    source, _ = add_source(f"https://outlet{outlet}.example/{category}/feed.xml", f"Outlet {outlet}")
    label_source(source, [category])
    Source.objects.filter(pk=source.pk).update(paused=True)
    return source
