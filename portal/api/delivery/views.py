"""The briefing's page, unsubscribing, and the forms on the Connect page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from portal.access import SignedInRequest, open_to
from portal.api.delivery import feeds, subscribing
from portal.api.delivery.briefing import briefing_for
from portal.api.delivery.forms import ScheduleForm
from portal.api.delivery.models import Mailing
from portal.reader.masthead import edition_of
from portal.refusals import refusals_as_notices
from profiles.roles import Role
from summarizer.errors import Refusal


@open_to(Role.READER)
def briefing(request: SignedInRequest) -> HttpResponse:
    mailing = Mailing.objects.filter(user=request.user).first()
    today = briefing_for(edition_of(request), timezone.localdate(), mailing.covered if mailing else {})
    return render(request, "delivery/briefing.html", {"briefing": today, "mailing": mailing})


@open_to(Role.READER, by_token=True)
@csrf_exempt
def unsubscribe(request: HttpRequest, secret: str) -> HttpResponse:
    """RFC 8058: a mail app posts here without cookies and follows no redirect. Scanners only GET."""
    mailing = get_object_or_404(Mailing, secret=secret)
    if request.method == "POST":
        subscribing.unsubscribe(mailing.user)
        mailing.refresh_from_db()
    return render(request, "delivery/unsubscribe.html", {"wanted": mailing.wanted})


@open_to(Role.READER)
@require_POST
def renew_feeds(request: SignedInRequest) -> HttpResponse:
    feeds.renew_key(request.user)
    messages.success(request, "Your feeds have new addresses, listed below. No earlier address works.")
    return redirect("connect")


@open_to(Role.READER)
@require_POST
def revoke_feeds(request: SignedInRequest) -> HttpResponse:
    feeds.revoke_key(request.user)
    messages.success(request, "Your feeds are off, and their addresses no longer work.")
    return redirect("connect")


@open_to(Role.READER)
@require_POST
def start_mail(request: SignedInRequest) -> HttpResponse:
    form = ScheduleForm(request.POST)
    with refusals_as_notices(request):
        if not form.is_valid():
            raise Refusal("Choose an hour and a time zone from the lists.")
        hour, zone = form.cleaned_data["hour"], form.cleaned_data["time_zone"]
        subscribing.subscribe(request.user, hour, zone)
        messages.success(request, f"Your briefing will go to {request.user.email} at {hour:02}:00, {zone}.")
    return redirect("connect")


@open_to(Role.READER)
@require_POST
def stop_mail(request: SignedInRequest) -> HttpResponse:
    subscribing.unsubscribe(request.user)
    messages.success(request, "You will get no more briefings by e-mail.")
    return redirect("connect")
