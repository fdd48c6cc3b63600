"""Storing what a source lists: new entries become articles, and changed ones go round again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from itertools import batched

from django.db import transaction
from django.utils import timezone

from ingest.addresses import LONGEST_ADDRESS, canonical, host_of, is_too_long
from ingest.entries import LONGEST_TEXT, LONGEST_TITLE, Entry, Feed
from ingest.identity import Sighting, Traits, digest, match, sightings
from ingest.models import Article, Correction, Kind, Listing, Source, Stage
from ingest.outlets import name_outlet, site_of
from ingest.roster import LONGEST_NAME
from ingest.secrecy import repeats_secret, withhold_secret_links, without_link_back
from ingest.twins import feed_wide_parameters, twin_keys

BATCH = 100
MOST_TAGS = 20
ARCHIVE_AGE = timedelta(days=30)
ARCHIVE_PAGES = 50
"""Of the entries older than that, only so many have their pages fetched."""
REVISION_AGE = timedelta(days=3)
MOST_PAGE_FETCHES = 8
LISTING_LIFE = timedelta(days=90)
"""How long an entry is remembered once its article is pruned and its feed has dropped it."""


def store_feed(source: Source, feed: Feed, url: str) -> bool:
    """Also fills in, without saving, what the feed says of its source. False if a correction must wait."""
    now = timezone.now()
    _describe(source, feed, url)
    usable = [without_link_back(entry, source, url) for entry in feed.entries if not _flaw(entry)]
    flaws = Counter(filter(None, map(_flaw, feed.entries)))
    source.notice = " ".join(f"Skipped {count} with {flaw}." for flaw, count in flaws.items())
    current = withhold_secret_links(source, url, sightings(replace(feed, entries=usable), url))
    known = list(source.listings.order_by("pk"))
    pairs = match(current, [_traits(listing) for listing in known])
    taken = {listing.key for listing in known}
    new = {_key(source, each, taken): each for index, each in enumerate(current) if index not in pairs}
    _store_new(source, {key: each for key, each in new.items() if key not in taken}, feed, now)
    followed = [_follow(source, known[place], current[index], now) for index, place in pairs.items()]
    _remember(source, [known[place] for place in pairs.values()], now)
    return all(followed)


def _describe(source: Source, feed: Feed, url: str) -> None:
    if canonical(feed.site_url) != canonical(url) and not is_too_long(feed.site_url):
        source.site_url = feed.site_url or source.site_url
    first_link = next((entry.link for entry in feed.entries if entry.link), "")
    source.site = site_of(source.site_url or first_link)
    if not source.outlet:
        others = Source.objects.filter(site=source.site).exclude(outlet="").order_by("pk")
        neighbours = list(others.values_list("outlet", flat=True)[:50]) if source.site else []
        name = name_outlet(source.title, feed.title, source.url, source.site, neighbours)
        source.outlet = name or f"Source {source.pk}"
    own_title = "" if repeats_secret(feed.title, source.url) else feed.title[:LONGEST_NAME]
    source.title = source.title or own_title or source.outlet


def _flaw(entry: Entry) -> str:
    if is_too_long(entry.link):
        return f"a link of over {LONGEST_ADDRESS:,} characters"
    if len(entry.title) > LONGEST_TITLE:
        return f"a title of over {LONGEST_TITLE:,} characters"
    return "" if entry.title or entry.text or entry.link else "no title, text or link"


def _traits(listing: Listing) -> Traits:
    return Traits(listing.guid, listing.link, listing.title, listing.text, listing.dated)


def _key(source: Source, sighting: Sighting, taken: set[str]) -> str:
    """An entry with a link of its own is known by it to every source; any other, to its own source alone."""
    if sighting.has_own_link and sighting.traits.link not in taken:
        return sighting.traits.link
    return digest(source.pk, *asdict(sighting.traits).values())


def _store_new(source: Source, new: dict[str, Sighting], feed: Feed, now: datetime) -> None:
    if not new:
        return
    sites = Counter(site_of(entry.link) for entry in feed.entries[:100])
    is_aggregator = len(sites) > 3 and max(sites.values()) < sites.total() / 2
    articles = [_article(source, key, each, is_aggregator, now) for key, each in new.items()]
    articles.sort(key=lambda article: article.published, reverse=True)
    for old in [article for article in articles if article.published < now - ARCHIVE_AGE][ARCHIVE_PAGES:]:
        old.stage, old.picture_url = Stage.EXTRACT, ""
    feed_wide = feed_wide_parameters(feed)
    for batch in batched(articles, BATCH):
        _store_batch(source, new, batch, feed_wide)


@transaction.atomic
def _store_batch(
    source: Source, new: dict[str, Sighting], batch: Sequence[Article], feed_wide: set[str]
) -> None:
    # In the order of their keys, so that two sources that share articles cannot deadlock.
    by_key = {article.key: article for article in sorted(batch, key=lambda article: article.key)}
    seen = set(Listing.objects.filter(key__in=by_key).values_list("key", flat=True))
    unseen = [article for key, article in by_key.items() if key not in seen]
    twins = twin_keys(source, new, unseen, feed_wide)
    Article.objects.bulk_create([each for each in unseen if each.key not in twins], ignore_conflicts=True)
    listed = {twins.get(key, key): new[key] for key in by_key}
    Article.objects.filter(key__in=listed, source__removed=True).update(source=source)
    ids = dict(Article.objects.filter(key__in=listed).values_list("key", "pk"))
    listings = [
        Listing(source=source, article_id=ids.get(key), key=key, **_said(sighting))
        for key, sighting in listed.items()
    ]
    Listing.objects.bulk_create(listings, ignore_conflicts=True)


def _said(sighting: Sighting) -> dict[str, object]:
    return asdict(sighting.traits) | {"updated": sighting.entry.updated}


def _article(source: Source, key: str, sighting: Sighting, is_aggregator: bool, now: datetime) -> Article:
    entry, link = sighting.entry, sighting.entry.link
    site = site_of(link) if is_aggregator else ""
    return Article(
        source=source,
        key=key,
        outlet=site if site and site != source.site else source.outlet,
        url=link,
        host=host_of(link) if sighting.has_own_page else "",
        title=entry.title,
        text=entry.text[:LONGEST_TEXT],
        tags=list(dict.fromkeys(tag for tag in entry.tags if 0 < len(tag) <= 100))[:MOST_TAGS],
        picture_url="" if is_too_long(entry.picture) else entry.picture,
        is_guess=source.kind == Kind.SECTION or (source.kind == Kind.SITEMAP and not entry.title),
        published=min(entry.published or now, now),
        first_seen=now,
        stage=Stage.FETCH if sighting.has_own_page else Stage.EXTRACT,
    )


def _follow(source: Source, listing: Listing, sighting: Sighting, now: datetime) -> bool:
    """Keeps up with an entry that was seen before."""
    entry, new, old = sighting.entry, sighting.traits, _traits(listing)
    if new == old and entry.updated == listing.updated:
        return True
    with transaction.atomic():
        articles = Article.objects.select_for_update().defer("text", "stored_analysis")
        article = articles.filter(pk=listing.article_id or 0, source=source).first()
        if article and not article.is_guess and article.stage != Stage.SET_ASIDE:
            if article.stage != Stage.READY:
                return False
            _revise(article, sighting, old, entry.updated != listing.updated, now)
        Listing.objects.filter(pk=listing.pk).update(**_said(sighting))
    return True


def _revise(article: Article, sighting: Sighting, old: Traits, is_updated: bool, now: datetime) -> None:
    entry, new = sighting.entry, sighting.traits
    if new.link != old.link and sighting.has_own_page:
        article.url, article.host = entry.link, host_of(entry.link)
    if is_reworded := (new.title, new.text) != (old.title, old.text):
        wording = {"title": entry.title, "text": entry.text[:LONGEST_TEXT]}
        Correction.objects.update_or_create(article=article, defaults=wording)
        article.stage = Stage.EXTRACT
    is_current = article.first_seen > now - REVISION_AGE and article.page_tries < MOST_PAGE_FETCHES
    if (is_reworded or is_updated) and is_current and article.host:
        article.stage = Stage.FETCH
    article.save(update_fields=["url", "host", "stage"])


def _remember(source: Source, listed: list[Listing], now: datetime) -> None:
    stale = [listing.pk for listing in listed if listing.last_listed < now - timedelta(days=1)]
    for batch in batched(stale, 500):
        Listing.objects.filter(pk__in=batch).update(last_listed=now)
    if listed:
        source.listings.filter(article=None, last_listed__lt=now - LISTING_LIFE).delete()
