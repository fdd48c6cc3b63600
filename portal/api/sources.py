"""Adding sources through either API, with an entry in the desk's log that an editor can undo."""

from collections.abc import Iterable

from django.http import HttpRequest

from ingest.addresses import typed_address
from ingest.models import Source
from portal.desk.changes import changing
from portal.desk.sources.editing import note_additions
from portal.limits import ADDITIONS, caller, spend
from portal.pipeline.subscriptions import Outcome, Wish, subscribe
from profiles.models import User
from summarizer.errors import Refusal


def add_sources(request: HttpRequest, editor: User, wishes: Iterable[Wish]) -> Outcome:
    spend(*ADDITIONS, caller(request))
    outcome = subscribe(wishes)
    with changing(editor) as change:
        note_additions(change, outcome)
    return outcome


def add_source(request: HttpRequest, editor: User, wish: Wish) -> tuple[Source, bool]:
    """Also says whether it is new."""
    outcome = add_sources(request, editor, [wish._replace(url=typed_address(wish.url))])
    if outcome.skipped:
        raise Refusal(outcome.skipped[0])
    return (outcome.added or outcome.known)[0], bool(outcome.added)
