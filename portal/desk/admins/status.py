"""Whether the site is keeping up."""

from django.http import HttpResponse
from django.shortcuts import render

from portal.access import SignedInRequest, open_to
from portal.pipeline import status
from profiles.roles import Role

ROWS_SHOWN = 20


@open_to(Role.ADMIN)
def status_page(request: SignedInRequest) -> HttpResponse:
    context = {
        "tab": "status",
        "counts": status.counts(),
        "backlog": status.backlog(),
        "an_hour": status.articles_an_hour(),
        "heartbeat": status.last_heartbeat(),
        "alive": status.workers_alive(),
        "disk": status.disk_use(),
        "failing": status.failing_sources()[:ROWS_SHOWN],
        "set_aside": status.articles_set_aside()[:ROWS_SHOWN],
    }
    return render(request, "desk/status.html", context)
