"""Adding many sources with their labels, taking them out again as OPML, and bringing one back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import batched
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from categorizer.filing import label_source, source_labels
from categorizer.models import SourceLabel
from ingest.addresses import host_of
from ingest.models import Source
from ingest.opml import Outline, parse_opml, write_opml
from ingest.roster import add_source, find_source, find_sources
from portal.pipeline.catalogue import Offer
from summarizer.errors import Refusal

BATCH = 50
"""Sources a transaction, so that a long list never keeps readers waiting to write."""


class Wish(NamedTuple):
    url: str
    title: str = ""
    folders: tuple[str, ...] = ()
    home_page: str = ""
    outlet: str = ""

    @classmethod
    def of_offer(cls, offer: Offer) -> Wish:
        title = f"{offer.outlet}: {offer.section}"
        return cls(offer.url, title, (offer.category,), offer.home_page, offer.outlet)


@dataclass
class Outcome:
    added: list[Source] = field(default_factory=list)
    known: list[Source] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Each names the entry and says why."""
    labelled: dict[int, int] = field(default_factory=dict)
    """The category given to each known source that had none."""

    def __str__(self) -> str:
        return f"{len(self.added)} added, {len(self.known)} already known, {len(self.skipped)} skipped."


def wishes_in_opml(body: bytes) -> list[Wish]:
    return [Wish(outline.url, outline.title, outline.folders) for outline in parse_opml(body)]


def subscribe(wishes: Iterable[Wish]) -> Outcome:
    """Fetches nothing: the workers check each new source within seconds. A bad entry stops no other."""
    refuse_in_demo()
    outcome = Outcome()
    for batch in batched(wishes, BATCH):
        with transaction.atomic():
            _grant(batch, outcome)
    return outcome


def _grant(wishes: Sequence[Wish], outcome: Outcome) -> None:
    known = find_sources(wish.url for wish in wishes)
    labels = source_labels([source.pk for source in known.values()])
    for wish in wishes:
        source, is_new = known.get(wish.url), False
        if source is None:
            try:
                source, is_new = add_source(wish.url, wish.title, wish.home_page, wish.outlet)
            except Refusal as refusal:
                outcome.skipped.append(f"“{(wish.title or wish.url)[:80]}”: {refusal}")
                continue
        (outcome.added if is_new else outcome.known).append(source)
        if source.pk not in labels and (label := label_source(source, wish.folders)) and not is_new:
            outcome.labelled[source.pk] = label


def export_opml() -> bytes:
    """Each category is a folder. The addresses may hold secrets, so this is for editors."""
    folders = {source: (name,) for source, name in category_names().items()}
    return write_opml(
        Outline(source.url, source.title or source.host, folders.get(source.pk, ()), source.site_url)
        for source in Source.objects.order_by("title", "pk")
    )


def category_names(among: Iterable[int] | None = None) -> dict[int, str]:
    """By source id. General feeds are left out."""
    labels = SourceLabel.in_force.all() if among is None else SourceLabel.in_force.filter(source__in=among)
    return dict(labels.values_list("source", "category__name"))


def restore_source(source_id: int, url: str, home_page: str = "") -> None:
    """Undoes a removal. It is the same row, so its label, its articles and readers' mutes still apply."""
    if find_source(url):
        raise Refusal("That address has since been added again, as another source.")
    restored = Source.with_removed.filter(pk=source_id).update(
        removed=False,
        paused=False,
        url=url,
        added_url=url,
        home_page=home_page,
        host=host_of(url),
        next_check=timezone.now(),
        fell_back=False,
        **dict.fromkeys(("title", "kind", "digest", "last_modified"), ""),
        **dict.fromkeys(("last_checked", "last_read", "same_as"), None),
    )
    if not restored:
        raise Refusal("That source is gone for good. Add its address again instead.")


def check_soon(sources: QuerySet[Source]) -> None:
    """A server that asked us to wait is still left alone."""
    refuse_in_demo()
    sources.update(next_check=timezone.now(), last_checked=None)


def refuse_in_demo() -> None:
    if settings.DEMO:
        raise Refusal("The demo is offline and fetches nothing. For real news, run nutgraf serve.")
