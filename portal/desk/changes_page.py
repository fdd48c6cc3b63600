"""The log's page, and what other desk pages need to make a change from a form."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.timezone import get_current_timezone
from django.views.decorators.http import require_POST, require_safe

from portal.access import SignedInRequest, open_to
from portal.asking import go_back, number_in, text_in
from portal.desk.changes import Draft, changes_for, changing, undo
from portal.refusals import refusals_as_notices
from profiles.roles import Role

CHANGES_A_PAGE = 40
SHOWN = (
    "description",
    "made",
    "by_command",
    "author__username",
    "undone_by__by_command",
    "undone_by__author__username",
)


@contextmanager
def change_from(request: SignedInRequest, description: str = "") -> Iterator[Draft]:
    """`changing` for a form that holds `{% seen_field %}`. The next page confirms it and offers to undo."""
    with changing(request.user, description, number_in(request.POST, "seen")) as draft:
        yield draft
    _confirm(request, draft)


@open_to(Role.EDITOR)
@require_safe
def changes(request: SignedInRequest) -> HttpResponse:
    query = text_in(request.GET, "q")
    log = changes_for(request.user).select_related("author", "undone_by__author").only(*SHOWN).order_by("-pk")
    if query:
        log = log.filter(Q(description__icontains=query) | Q(author__username__iexact=query))
    page = Paginator(log, CHANGES_A_PAGE).get_page(request.GET.get("page"))
    zone = get_current_timezone()
    entries = [(change, change.made.astimezone(zone), getattr(change, "undone_by", None)) for change in page]
    context = {"tab": "changes", "page": page, "entries": entries, "query": query}
    return render(request, "desk/changes.html", context)


@open_to(Role.EDITOR)
@require_POST
def undo_change(request: SignedInRequest, change_id: int) -> HttpResponse:
    with refusals_as_notices(request):
        _confirm(request, undo(request.user, get_object_or_404(changes_for(request.user), pk=change_id)))
    return go_back(request, "/desk/changes/")


def _confirm(request: HttpRequest, draft: Draft) -> None:
    if draft.edits:
        notice = render_to_string(
            "desk/changed.html", {"change": draft.change, "csrf_token": get_token(request)}
        )
        messages.success(request, notice)
    else:
        messages.info(request, "Nothing needed changing.")
