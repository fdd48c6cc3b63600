"""What monitoring asks: whether the site is up, and its figures for Prometheus."""

from collections.abc import Iterator
from typing import Any

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from ingest import sql
from portal.access import open_to, signed_in
from portal.api.tokens import bearer
from portal.pipeline import status
from profiles.models import User
from profiles.roles import Role


@open_to(Role.VISITOR)
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        sql.rows("SELECT 1")
    except Error:
        return HttpResponse("The database does not answer.", status=503, content_type="text/plain")
    return HttpResponse("ok", content_type="text/plain")


class Figures:
    """Read from the database at each scrape, so that every web process gives the whole site's."""

    def collect(self) -> Iterator[Any]:
        from prometheus_client.core import GaugeMetricFamily as Gauge

        counts, backlog, disk = status.counts(), status.backlog(), status.disk_use()
        heartbeat = status.last_heartbeat()
        for name, meaning, value in [
            ("sources", "Sources.", counts["sources"]),
            ("failing_sources", "Sources whose last check failed.", counts["failing_sources"]),
            ("due_sources", "Sources waiting to be checked.", backlog.sources),
            ("articles", "Articles that can be read.", counts["articles"]),
            ("articles_last_hour", "Articles first seen in the last hour.", status.articles_an_hour(1)),
            ("articles_set_aside", "Articles given up on after repeated failures.", backlog.set_aside),
            ("stories", "Stories.", counts["stories"]),
            ("accounts", "Active accounts.", User.objects.filter(is_active=True).count()),
            ("database_bytes", "The size of the database.", disk.database_bytes),
            ("disk_free_bytes", "Free space on the data folder's disk.", disk.free_bytes),
            (
                "heartbeat_timestamp_seconds",
                "A worker's last sign of life.",
                heartbeat and heartbeat.timestamp(),
            ),
        ]:
            yield Gauge(f"nutgraf_{name}", meaning, value or 0)
        pending = Gauge("nutgraf_pending_articles", "Articles waiting for a step.", labels=["step"])
        pending.add_metric(["fetch"], backlog.to_fetch)
        pending.add_metric(["extract"], backlog.to_extract)
        pending.add_metric(["group"], backlog.to_group)
        yield pending


@open_to(Role.ADMIN, by_token=True)
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

    user = signed_in(request) or bearer(request)
    if user and user.is_admin:
        return HttpResponse(generate_latest(Figures()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
    refusal = HttpResponse(
        "Metrics are for admins.\n", status=403 if user else 401, content_type="text/plain"
    )
    refusal["WWW-Authenticate"] = "Bearer"
    return refusal


urlpatterns = [path("healthz", healthz, name="healthz"), path("metrics", metrics, name="metrics")]
