"""All the sources with their health, kept up to date while articles arrive."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from ingest import sql
from ingest.models import Article, Source
from ingest.roster import has_no_network
from portal.access import SignedInRequest, open_to
from portal.asking import go_back, number_in, text_in
from portal.desk.sources.editing import name_of
from portal.limits import CHECKS, limited
from portal.pipeline.source_health import FAILING, State, arrivals, source_totals, state_of
from portal.pipeline.subscriptions import category_names, check_soon, export_opml
from portal.refusals import refusals_as_notices
from profiles.roles import Role

SOURCES_A_PAGE = 60
LISTED = ("title", "host", "paused", "failures", "error", "fell_back", "last_checked", "wait_until")
# Counting each source's part of the index takes a third as long as grouping it.
ARTICLES_OF = f"""
    SELECT id, (SELECT COUNT(*) FROM {Article._meta.db_table} WHERE source_id = source.id)
    FROM {Source._meta.db_table} AS source WHERE id IN
"""
FILTERS = {"failing": FAILING, "paused": Q(paused=True)}


class Row(NamedTuple):
    source: Source
    name: str
    state: State
    category: str
    articles: int


def rows_of(sources: Sequence[Source]) -> list[Row]:
    ids, now = [source.pk for source in sources], timezone.now()
    categories = category_names(ids)
    articles = dict(sql.rows(ARTICLES_OF + sql.listed(ids)))
    return [
        Row(
            source,
            name_of(source),
            state_of(source, now),
            categories.get(source.pk, ""),
            articles.get(source.pk, 0),
        )
        for source in sources
    ]


@open_to(Role.EDITOR)
@require_safe
def sources(request: SignedInRequest) -> HttpResponse:
    totals = source_totals()
    if not totals.all:
        return redirect("add-sources")
    query, show = text_in(request.GET, "q"), request.GET.get("show", "")
    found = Source.objects.filter(FILTERS.get(show, Q()))
    if query:
        found = found.filter(Q(title__icontains=query) | Q(url__icontains=query))
    ordered = found.only(*LISTED).alias(failing=FAILING).order_by("-failing", Lower("title"), "pk")
    page = Paginator(ordered, SOURCES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "tab": "sources",
        "page": page,
        "rows": rows_of(page),
        "totals": totals,
        "query": query,
        "show": show,
        "offline": totals.failing and has_no_network(),
        "arrivals": arrivals(number_in(request.GET, "since")),
    }
    is_poll = request.headers.get("HX-Target") == "live"
    return render(request, f"desk/sources/{'live' if is_poll else 'list'}.html", context)


@open_to(Role.EDITOR)
@require_POST
@limited(*CHECKS)
def retry_failing(request: SignedInRequest) -> HttpResponse:
    with refusals_as_notices(request):
        check_soon(Source.objects.filter(FAILING))
    return go_back(request, "/desk/sources/")


@open_to(Role.EDITOR)
@require_safe
def export(request: SignedInRequest) -> HttpResponse:
    download = {"Content-Disposition": content_disposition_header(True, "nutgraf-sources.opml")}
    return HttpResponse(export_opml(), content_type="text/x-opml; charset=utf-8", headers=download)
