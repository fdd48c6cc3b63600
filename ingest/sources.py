"""Adding sources, and checking them for new entries."""

import hashlib
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from ingest.feeds import Entry, parse_feed
from ingest.http import FetchPolicy, fetch
from ingest.models import Article, Listing, Source
from summarizer.errors import Refusal

CHECK_EVERY = timedelta(minutes=30)


def add_source(url: str, title: str = "", home_page: str = "") -> tuple[Source, bool]:
    """Records the address without fetching it, and says whether it is new."""
    return Source.objects.get_or_create(url=url.strip(), defaults={"title": title, "site_url": home_page})


def check_source(source: Source, policy: FetchPolicy) -> None:
    """Stores the source's new entries, or records why it could not."""
    conditions = {"If-None-Match": source.etag, "If-Modified-Since": source.last_modified}
    try:
        reply = fetch(source.url, policy, {name: value for name, value in conditions.items() if value})
        if reply.status != 304:
            feed = parse_feed(reply.body, reply.url, reply.headers)
            source.title, source.site_url = source.title or feed.title, feed.site_url
            for entry in feed.entries:
                _store(source, entry)
            source.etag = reply.headers.get("ETag", "")
            source.last_modified = reply.headers.get("Last-Modified", "")
        source.failures, source.error = 0, ""
    except Refusal as refusal:
        source.failures, source.error = source.failures + 1, str(refusal)
    source.last_checked = timezone.now()
    source.next_check = source.last_checked + CHECK_EVERY
    source.save()


@transaction.atomic
def _store(source: Source, entry: Entry) -> None:
    key = hashlib.sha256((entry.link or entry.title).encode()).hexdigest()
    if source.listings.filter(key=key).exists():
        return
    now = timezone.now()
    fields = {"url": entry.link, "title": entry.title, "text": entry.text, "tags": list(entry.tags)}
    article, _ = Article.objects.get_or_create(
        key=key,
        defaults={
            "source": source,
            "outlet": source.title,
            "published": min(entry.published or now, now),
            **fields,
        },
    )
    Listing.objects.create(source=source, article=article, key=key)
