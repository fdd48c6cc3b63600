"""Adding and removing sources."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone

from ingest import plain
from ingest.addresses import host_of, typed_address
from ingest.models import Article, Listing, Source
from summarizer.errors import Refusal

LONGEST_NAME = 200


def find_source(url: str) -> Source | None:
    """The source with that address, now or when it was added, over http or https."""
    address = typed_address(url)
    return find_sources([address]).get(address)


def find_sources(urls: Iterable[str]) -> dict[str, Source]:
    """`find_source` for many, in one query. Whatever is no address, or no source's, is left out."""
    meant: defaultdict[str, list[str]] = defaultdict(list)
    for url in urls:
        with suppress(Refusal):
            address = urlsplit(typed_address(url))
            for scheme in ("http", "https"):
                meant[address._replace(scheme=scheme).geturl()].append(url)
    sources = Source.objects.filter(Q(url__in=meant) | Q(added_url__in=meant)).order_by("-pk")
    return {url: source for source in sources for url in meant[source.url] + meant[source.added_url]}


def add_source(url: str, title: str = "", home_page: str = "", outlet: str = "") -> tuple[Source, bool]:
    """Records the address without fetching it, and says whether it is new."""
    if known := find_source(url):
        return known, False
    address = typed_address(url)
    details = {
        "added_url": address,
        "host": host_of(address),
        "title": plain.line(title)[:LONGEST_NAME],
        "outlet": plain.line(outlet)[:LONGEST_NAME],
        "home_page": home_page and typed_address(home_page),
    }
    return Source.objects.get_or_create(url=address, defaults=details)


def move_source(source: Source, url: str) -> None:
    """Gives it a new address. Its entries are still recognised."""
    if (known := find_source(url)) and known != source:
        raise Refusal("Another source already has that address.")
    address = typed_address(url)
    forgotten = dict.fromkeys(("kind", "etag", "last_modified", "digest", "error", "first_error"), "")
    Source.objects.filter(pk=source.pk).update(
        url=address,
        host=host_of(address),
        leads=[],
        failures=0,
        fell_back=False,
        same_as=None,
        wait_until=None,
        next_check=timezone.now(),
        **forgotten,
    )


@transaction.atomic
def remove_source(source: Source) -> None:
    """Forgets its addresses at once. Retention prunes its articles, except those that someone has kept."""
    others = Listing.objects.filter(source__removed=False).exclude(source=source)
    heir = others.filter(article=OuterRef("pk")).order_by("pk").values("source")[:1]
    Article.objects.filter(source=source, listings__in=others).update(source=Subquery(heir))
    source.articles.update(page_retry=None, picture_due=None)
    source.articles.filter(analysis_version=0).delete()
    source.listings.all().delete()
    Source.objects.filter(same_as=source).update(same_as=None, next_check=timezone.now())
    forgotten = dict.fromkeys(("added_url", "home_page", "site_url", "etag", "error"), "")
    Source.objects.filter(pk=source.pk).update(
        removed=True,
        paused=True,
        url=f"removed:{source.pk}",
        title=source.outlet,
        leads=[],
        failures=0,
        **forgotten,
    )


def has_no_network() -> bool:
    """Whether every source that has been checked last failed for want of a network."""
    checked = Source.objects.filter(paused=False, last_checked__isnull=False)
    return checked.exists() and not checked.filter(offline=False).exists()
