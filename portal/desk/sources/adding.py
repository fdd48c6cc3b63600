"""Choosing sources: from the catalogue, by address, or from an OPML file."""

from itertools import groupby

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from categorizer.current import current_lists
from ingest import opml
from ingest.addresses import typed_address
from ingest.models import Source
from portal.access import SignedInRequest, open_to
from portal.desk.changes_page import change_from
from portal.desk.sources.editing import name_of, note_additions
from portal.limits import ADDITIONS, limited
from portal.pipeline.catalogue import catalogue
from portal.pipeline.source_health import newest_article
from portal.pipeline.subscriptions import Outcome, Wish, subscribe, wishes_in_opml
from portal.refusals import refusals_as_notices
from profiles.roles import Role
from summarizer.errors import Refusal

MOST_SKIPS_NAMED = 5


@open_to(Role.EDITOR)
@limited(*ADDITIONS)
def add_sources(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_notices(request):
            since = newest_article()
            _report(request, subscribe(_wishes(request)))
            return redirect(f"{reverse('sources')}?since={since}")
    offers = catalogue()
    urls = [offer.url for offer in offers]
    rows = Source.objects.filter(Q(url__in=urls) | Q(added_url__in=urls)).values_list("url", "added_url")
    context = {
        "tab": "sources",
        "shelves": [(name, list(shelf)) for name, shelf in groupby(offers, lambda offer: offer.category)],
        "present": {url for row in rows for url in row},
        "categories": list(current_lists().ids),
        "is_first": not Source.objects.exists(),
        "typed": request.POST,
    }
    return render(request, "desk/sources/add.html", context)


def _wishes(request: SignedInRequest) -> list[Wish]:
    match request.POST.get("from"):
        case "address":
            url = typed_address(request.POST.get("url", ""))
            return [Wish(url, folders=(request.POST.get("category", ""),))]
        case "file":
            if not (file := next(iter(request.FILES.getlist("opml")), None)):
                raise Refusal("Choose an OPML file first.")
            return wishes_in_opml(file.read(opml.MOST_BYTES + 1))
        case "everything":
            return [Wish.of_offer(offer) for offer in catalogue()]
    ticked = set(request.POST.getlist("offer"))
    if wishes := [Wish.of_offer(offer) for offer in catalogue() if offer.url in ticked]:
        return wishes
    raise Refusal("Tick at least one source.")


def _report(request: SignedInRequest, outcome: Outcome) -> None:
    if outcome.added or outcome.labelled:
        with change_from(request) as change:
            note_additions(change, outcome)
    if len(outcome.known) == 1 and not (outcome.added or outcome.skipped):
        messages.info(request, f"That is already a source, “{name_of(outcome.known[0])}”.")
    elif outcome.known or outcome.skipped:
        messages.info(request, str(outcome))
    for reason in outcome.skipped[:MOST_SKIPS_NAMED]:
        messages.warning(request, f"Skipped {reason}")
