"""What the browser reports after a page was shown: time in view, and cards passed over."""

import time
from typing import Annotated

import msgspec
from django.core import signing
from django.http import HttpResponse, HttpResponseBadRequest
from django.views.decorators.http import require_POST

from portal.access import SignedInRequest, open_to
from portal.editions import actions
from portal.editions.experiments.exposures import log_exposure
from portal.reader.news.preferences import time_zones
from profiles.lessons import Signal
from profiles.models import User
from profiles.reading import acts_on, record_all
from profiles.roles import Role

CLOCK_SLACK = 2
ArticleId = Annotated[int, msgspec.Meta(gt=0, le=2**53)]


class Report(msgspec.Struct, forbid_unknown_fields=True):
    ticket: str = ""
    dwell: Annotated[float, msgspec.Meta(ge=0)] | None = None
    scroll: Annotated[float, msgspec.Meta(ge=0, le=100)] | None = None
    visited: ArticleId | None = None
    passed: Annotated[list[ArticleId], msgspec.Meta(max_length=200)] = []
    zone: str = ""
    """The browser's time zone, which stands until the reader chooses one."""


def _signer(user: User) -> signing.Signer:
    return signing.Signer(salt=f"view by {user.pk}")


def view_ticket(user: User, article_id: int, newest: int) -> str:
    """Proves to the beacon that this reader was served this article, and when."""
    return _signer(user).sign_object([article_id, newest, time.time()])


@open_to(Role.READER)
@require_POST
def beacon(request: SignedInRequest) -> HttpResponse:
    user = request.user
    try:
        report = msgspec.json.decode(request.POST.get("report", ""), type=Report)
        view = _signer(user).unsign_object(report.ticket) if report.ticket else None
    except msgspec.DecodeError, signing.BadSignature:
        return HttpResponseBadRequest("That is not a report of this site's pages.")
    acts = acts_on([report.visited] if report.visited else [], Signal.VISIT)
    acts += acts_on(report.passed, Signal.SKIP)
    if view:
        article_id, newest, served = view
        if (report.dwell or 0) > time.time() - served + CLOCK_SLACK:
            return HttpResponseBadRequest("That is longer than the page has been open.")
        actions.read(user, article_id, report.dwell, report.scroll, up_to=newest, also=acts)
        log_exposure(user, [article_id], dwell=report.dwell or 0)
    elif acts:
        record_all(user, acts)
    if report.passed:
        log_exposure(user, report.passed)
    if report.zone and report.zone in time_zones():
        User.objects.filter(pk=user.pk, time_zone="").update(time_zone=report.zone)
    return HttpResponse(status=204)
