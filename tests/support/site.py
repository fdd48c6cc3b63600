"""Filling a test's database through the site's own code."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from categorizer.filing import label_source
from ingest.models import Article, Listing, Stage
from ingest.roster import add_source
from portal.pipeline.batches import process_fetched
from profiles.accounts import create_account
from profiles.roles import Role

PASSWORD = "three quiet herons"


def make_user(name, role=Role.READER):
    return create_account(name, PASSWORD, role)


def publish(title, text, outlet="The Test Gazette", category="", hours_ago=0.0):
    """An article that has been analysed, filed and grouped. With a category, its feed is labelled."""
    host = f"https://{outlet.lower().replace(' ', '-')}.example"
    source, _ = add_source(f"{host}/{category}/feed.xml", outlet)
    label_source(source, [category])
    key, published = uuid4().hex, timezone.now() - timedelta(hours=hours_ago)
    article = Article.objects.create(
        source=source,
        key=key,
        outlet=outlet,
        url=f"{host}/{key}",
        title=title,
        text=text,
        published=published,
        first_seen=published,
        stage=Stage.EXTRACT,
    )
    Listing.objects.create(source=source, article=article, key=key)
    process_fetched()
    return Article.objects.select_related("membership", "filing").get(pk=article.pk)
