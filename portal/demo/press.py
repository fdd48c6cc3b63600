"""The sample edition as its outlets would serve it, read by the site's own pipeline without a network."""

from collections import defaultdict
from datetime import datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

from django.template.loader import render_to_string
from django.utils import timezone

from categorizer.filing import label_source
from ingest.http import Response
from ingest.models import Article, Source
from ingest.pages import take_page
from ingest.pictures import take_picture
from ingest.roster import add_source
from ingest.sources import take_answer
from portal.demo.sample import OUTLETS, SampleArticle, sample_articles
from portal.pipeline.batches import process_fetched

WITH_SECTION_FEEDS = ("courier", "ledger", "lens")
"""The other outlets have one general feed each, so that the categorizer has work to do."""
PICTURES = Path(__file__).with_name("pictures")
"""Each is named like its article."""
FOR_GOOD = timedelta(days=3650)


def address_of(article: SampleArticle) -> str:
    return f"https://{article.outlet_key}.example/{article.event}"


def publish_sample_edition() -> dict[str, int]:
    """Returns the articles' ids by their names."""
    now = timezone.now()
    feeds = defaultdict(list)
    for article in sample_articles():
        section = article.category if article.outlet_key in WITH_SECTION_FEEDS else ""
        feeds[article.outlet_key, section].append(article)
    for (outlet_key, section), articles in feeds.items():
        _deliver_feed(outlet_key, section, articles, now)

    stored = {article.url: article for article in Article.objects.all()}
    for article in sample_articles():
        url = address_of(article)
        page = {"article": article, "paragraphs": article.text.split("\n\n")}
        take_page(stored[url], _answer(url, "text/html", render_to_string("demo/publisher_page.html", page)))
        if (picture := PICTURES / f"{article.name}.webp").exists():
            take_picture(stored[url], picture.read_bytes())
    process_fetched()
    return {article.name: stored[address_of(article)].pk for article in sample_articles()}


def _deliver_feed(outlet_key: str, section: str, articles: list[SampleArticle], now: datetime) -> None:
    home, outlet = f"https://{outlet_key}.example/", OUTLETS[outlet_key]
    title = f"{outlet}: {section.capitalize()}" if section else outlet
    source, _ = add_source(f"{home}{section or 'all'}.xml", title, outlet=outlet)
    label_source(source, [section])
    items = [
        (article, address_of(article), format_datetime(now - timedelta(hours=article.hours_ago)))
        for article in articles
    ]
    feed = render_to_string("demo/publisher_feed.xml", {"title": title, "home": home, "items": items})
    take_answer(source, _answer(source.url, "application/rss+xml", feed))
    # As if its server had asked us to wait, which not even a forced refresh overrides.
    Source.objects.filter(pk=source.pk).update(wait_until=now + FOR_GOOD)


def _answer(url: str, content_type: str, body: str) -> Response:
    return Response(url, 200, {"Content-Type": f"{content_type}; charset=utf-8"}, body.encode())
