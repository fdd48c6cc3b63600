"""Checking a source for new entries, and looking for its feed if its address is not one."""

import time
from datetime import timedelta
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from ingest import plain, schedule
from ingest.addresses import host_of
from ingest.failures import Cause, FetchError
from ingest.hosts import HostBusy, visit
from ingest.http import FetchPolicy, Response
from ingest.identity import digest
from ingest.models import Kind, Source
from summarizer.errors import Refusal

if TYPE_CHECKING:
    from ingest.reading import Listed, Signpost

FULL_READING = timedelta(days=1)
"""Some servers answer 304 for ever, so this often a source is asked without conditions."""
FAILURES_BEFORE_FALLBACK = 3
MOST_LEADS = 8
ACCEPT = "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"

_CHECKED = (
    *("host", "kind", "site", "site_url", "leads", "leads_tried", "first_error", "fell_back", "same_as_id"),
    *("etag", "last_modified", "digest", "last_read", "last_checked", "next_check", "wait_until"),
    *("failures", "error", "offline", "notice"),
)


def check_source(source: Source, policy: FetchPolicy) -> None:
    """Stores the source's new entries, or records why it could not. If its host is busy, it stays due."""
    ends = time.monotonic() + policy.deadline
    while True:
        try:
            _ask(source, policy)
        except HostBusy:
            return
        except Refusal as refusal:
            _try_another_way(source, refusal)
        if not _save(source) or not source.leads or time.monotonic() > ends:
            return


def record_failure(source: Source, refusal: Refusal) -> None:
    _fail(source, refusal)
    _save(source)


def take_answer(source: Source, reply: Response) -> None:
    """Reads an answer that is already at hand, as if the source's server had just given it."""
    _read(source, source.url, reply)
    _save(source)


def _ask(source: Source, policy: FetchPolicy) -> None:
    address = source.leads[0] if source.leads else source.url
    headers = {"Accept": ACCEPT}
    is_routine = not source.leads and source.last_read and source.last_read > timezone.now() - FULL_READING
    if is_routine:
        conditions = {"If-None-Match": source.etag, "If-Modified-Since": source.last_modified}
        headers |= {name: value for name, value in conditions.items() if value}
    reply = visit(address, policy, headers, obey_robots=_is_section(source, address))
    if is_routine and (reply.status == 304 or digest(reply.body) == source.digest):
        _settle_at(source, address, reply)
        _succeed(source)
    else:
        _read(source, address, reply)


def _is_section(source: Source, address: str) -> bool:
    """A page is its own last lead: if none of its feeds works, its links are followed."""
    return address == source.url and (source.kind == Kind.SECTION or bool(source.leads))


def _read(source: Source, address: str, reply: Response) -> None:
    from ingest.reading import Listed, read_answer, read_section

    subject = f"{source.title} {urlsplit(source.url).path}"
    found = read_section(reply) if _is_section(source, address) else read_answer(reply, subject)
    if isinstance(found, Listed):
        _store(source, address, reply, found)
    else:
        _follow(source, found)


def _follow(source: Source, signpost: Signpost) -> None:
    leads = [address for address in signpost.addresses if address != source.url] + source.leads[1:]
    if not signpost.is_page:
        source.kind = source.kind or Kind.SITEMAP
    elif not source.leads:
        if source.kind or source.home_page:
            raise Refusal("The address gives a web page instead of a feed.")
        leads.append(source.url)
    if not leads or source.leads_tried >= MOST_LEADS:
        raise Refusal("The address leads to no feed.")
    source.leads, source.leads_tried = list(dict.fromkeys(leads)), source.leads_tried + 1


def _store(source: Source, address: str, reply: Response, found: Listed) -> None:
    from ingest.intake import store_feed

    if not _row(source).exists():
        return
    # An index stays the source's address, because the sitemap that it names changes.
    is_indexed = bool(source.leads) and source.kind == found.kind == Kind.SITEMAP
    if not is_indexed:
        _settle_at(source, address, reply)
    source.kind, source.fell_back = found.kind, source.fell_back or bool(source.first_error)
    source.etag = source.last_modified = source.digest = ""
    if store_feed(source, found.feed, reply.url) and not is_indexed:
        source.etag, source.last_modified = _validator(reply, "ETag"), _validator(reply, "Last-Modified")
        source.digest = digest(reply.body)
    source.last_read = timezone.now()
    _succeed(source)


def _validator(reply: Response, name: str) -> str:
    return plain.line(reply.headers.get(name, ""))[:1000]


def _settle_at(source: Source, address: str, reply: Response) -> None:
    """Saves an address that was discovered or has moved for good, unless another source has it."""
    url = reply.moved_to or address
    if url == source.url:
        return
    try:
        with transaction.atomic():
            if _row(source).update(url=url):
                source.url = url
    except IntegrityError:
        if source.leads or not source.last_read:
            source.same_as = twin = Source.objects.get(url=url)
            source.leads = source.leads[:1]
            raise Refusal(f"Its feed is already a source, “{twin.title or twin.host}”.") from None


def _try_another_way(source: Source, refusal: Refusal) -> None:
    cause = refusal.cause if isinstance(refusal, FetchError) else Cause.LASTING
    asked_to_wait = isinstance(refusal, FetchError) and (refusal.wait_until or refusal.status == 503)
    is_dead = not source.last_read or (cause is Cause.LASTING and source.failures >= FAILURES_BEFORE_FALLBACK)
    # A feed that is only down for now must not be given up for the page that names it.
    is_final = (
        cause is Cause.OFFLINE
        or asked_to_wait
        or (source.leads[1:2] == [source.url] and cause is not Cause.LASTING)
    )
    if len(source.leads) > 1 and not is_final:
        source.leads = source.leads[1:]
    elif not source.leads and source.home_page and is_dead and not is_final and not source.same_as_id:
        source.leads, source.first_error = [source.home_page], str(refusal)
    else:
        _fail(source, refusal)


def _fail(source: Source, refusal: Refusal) -> None:
    now = timezone.now()
    if isinstance(refusal, FetchError) and refusal.cause is Cause.OFFLINE and _others_have_answered(source):
        refusal = FetchError("The server cannot be found or reached, though others can.", Cause.PASSING)
    source.offline = isinstance(refusal, FetchError) and refusal.cause is Cause.OFFLINE
    source.wait_until = refusal.wait_until if isinstance(refusal, FetchError) else None
    source.failures += 1
    source.error = str(refusal)
    if source.first_error and not source.offline and not source.same_as_id:
        source.error = f"{source.first_error} The outlet's home page led to no other feed."
    source.next_check = max(
        now + schedule.after_failure(source.failures, source.offline), source.wait_until or now
    )
    _end_check(source)


def _others_have_answered(source: Source) -> bool:
    """A broken name server at the publisher's end looks, by itself, like having no network."""
    answered = Source.objects.filter(failures=0, last_checked__gt=source.last_checked or timezone.now())
    return source.failures > 0 and answered.exists()


def _succeed(source: Source) -> None:
    now = timezone.now()
    dates = source.listings.annotate(at=Coalesce("dated", "article__published")).filter(at__lte=now)
    newest = dates.order_by("-at").values_list("at", flat=True)[: schedule.RECENT_ENTRIES]
    source.failures, source.error, source.offline = 0, "", False
    source.wait_until = source.same_as = None
    source.next_check = now + schedule.after_success(list(newest), now)
    _end_check(source)


def _end_check(source: Source) -> None:
    source.leads, source.leads_tried, source.first_error = [], 0, ""
    source.last_checked = timezone.now()


def _row(source: Source) -> QuerySet[Source]:
    """Empty if an editor has removed the source, or given it another address, since this check began."""
    return Source.objects.filter(pk=source.pk, url=source.url)


def _save(source: Source) -> bool:
    """Only what a check decides: an editor may have renamed or paused the source meanwhile."""
    source.host = host_of(source.leads[0] if source.leads else source.url)
    row = _row(source)
    with transaction.atomic():
        row.filter(title="").update(title=source.title)
        row.filter(outlet="").update(outlet=source.outlet)
        return row.update(**{name: getattr(source, name) for name in _CHECKED}) > 0
