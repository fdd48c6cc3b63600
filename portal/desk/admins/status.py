"""Whether the site is keeping up."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from portal.access import SignedInRequest, open_to
from portal.pipeline import status
from portal.pipeline.steps import retry_set_aside
from profiles.roles import Role

ROWS_SHOWN = 20


@open_to(Role.ADMIN)
@require_safe
def status_page(request: SignedInRequest) -> HttpResponse:
    counts, backlog = status.counts(), status.backlog()
    context = {
        "tab": "status",
        "counts": counts,
        "backlog": backlog,
        "an_hour": status.articles_an_hour(),
        "heartbeat": status.last_heartbeat(),
        "alive": status.workers_alive(),
        "disk": status.disk_use(),
        "failing": status.failing_sources()[:ROWS_SHOWN] if counts["failing_sources"] else [],
        "set_aside": status.articles_set_aside()[:ROWS_SHOWN] if backlog.set_aside else [],
    }
    return render(request, "desk/status.html", context)


@open_to(Role.ADMIN)
@require_POST
def retry(request: SignedInRequest) -> HttpResponse:
    if count := retry_set_aside():
        messages.success(request, f"The workers will try {count:,} article{pluralize(count)} again.")
    return redirect("status")
