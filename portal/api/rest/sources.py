"""The site's sources. Their addresses may hold secrets, so even reading is for editors."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from django.http import Http404, HttpResponse
from ninja import File, Path, Query, Status, UploadedFile
from pydantic import Field

from categorizer.current import current_lists
from ingest import opml
from ingest.addresses import LONGEST_ADDRESS, typed_address
from ingest.models import Source as Stored
from portal.api import sources as adding
from portal.api.rest.roles import Call, Calls
from portal.api.rest.shapes import NO_NUL, Given, Id, Line, Page, Paging, Shown
from portal.api.rest.stories import known_category
from portal.desk.changes import changing
from portal.desk.editors.aspects import SOURCE_LABEL
from portal.desk.sources import editing
from portal.desk.sources.listing import rows_of
from portal.limits import CHECKS, caller, spend
from portal.pipeline.source_health import State
from portal.pipeline.subscriptions import Wish, check_soon, export_opml, wishes_in_opml
from profiles.roles import Role

calls = Calls("Sources", Role.EDITOR)

Address = Annotated[
    str, Field(max_length=LONGEST_ADDRESS, pattern=NO_NUL, examples=["https://gazette.example/feed.xml"])
]
OPML_REPLY = {"responses": {200: {"content": {"text/x-opml": {"schema": {"type": "string"}}}}}}


class Source(Shown):
    id: int
    url: str
    title: str
    category: str
    """Empty for a general feed, whose articles are sorted one by one."""
    state: State
    articles: int
    error: str
    """Why its last check failed."""
    last_checked: datetime | None
    next_check: datetime


class Sources(Page):
    items: list[Source]


class NewSource(Given):
    url: Address
    """Of a feed, or of a page that has one."""
    title: Line = ""
    category: Line = ""


class SourceChange(Given):
    url: Address | None = None
    title: Line | None = None
    category: Line | None = None
    """Empty makes it a general feed."""
    paused: bool | None = None


class Imported(Shown):
    added: int
    known: int
    skipped: list[str]
    """Each names the entry and says why."""


@calls.get("/sources", response=Sources)
def list_sources(request: Call, asked: Query[Paging]) -> Sources:
    """With their health, the last added first."""
    sources, cursor = asked.newest_first(Stored.objects.all())
    return Sources(items=_shown(sources), cursor=cursor)


@calls.post("/sources", response={200: Source, 201: Source})
def add_source(request: Call, given: NewSource) -> Status[Source]:
    """Answers 201, or 200 if the site has it already. The workers check it within seconds."""
    wish = Wish(given.url, given.title, (known_category(given.category),))
    source, is_new = adding.add_source(request, request.auth, wish)
    return Status(201 if is_new else 200, _shown([source])[0])


@calls.get("/sources/{source_id}", response=Source)
def get_source(request: Call, source_id: Path[Id]) -> Source:
    """With its health."""
    return _shown([_stored(source_id)])[0]


@calls.patch("/sources/{source_id}", response=Source)
def change_source(request: Call, source_id: Path[Id], given: SourceChange) -> Source:
    """What is left out stays as it is."""
    name = editing.name_of(_stored(source_id))
    with changing(request.auth, f"Changed the source “{name}”") as change:
        if given.url is not None:
            change.set(editing.ADDRESS, source_id, typed_address(given.url))
        if given.title is not None:
            change.set(editing.TITLE, source_id, " ".join(given.title.split()))
        if given.category is not None:
            label = current_lists().id_of(given.category) if given.category else None
            change.set(SOURCE_LABEL, source_id, label)
        if given.paused is not None:
            change.set(editing.PAUSED, source_id, given.paused)
    return _shown([_stored(source_id)])[0]


@calls.delete("/sources/{source_id}", response={204: None})
def remove_source(request: Call, source_id: Path[Id]) -> None:
    """Articles that readers have saved stay."""
    source = _stored(source_id)
    with changing(request.auth, f"Removed the source “{editing.name_of(source)}”") as change:
        editing.remove(change, source)


@calls.post("/sources/{source_id}/check", response={202: None})
def check_source(request: Call, source_id: Path[Id]) -> None:
    """Asks the workers to check it now, unless it is paused or its server has asked us to wait."""
    spend(*CHECKS, caller(request))
    check_soon(Stored.objects.filter(pk=_stored(source_id).pk))


@calls.get("/opml", summary="Export OPML", openapi_extra=OPML_REPLY)
def export_sources(request: Call) -> HttpResponse:
    """Each category is a folder."""
    return HttpResponse(export_opml(), content_type="text/x-opml; charset=utf-8")


@calls.post("/opml", summary="Import OPML", response=Imported)
def import_sources(request: Call, file: File[UploadedFile]) -> Imported:
    """A folder named like a category labels its feeds. A bad entry stops no other."""
    outcome = adding.add_sources(request, request.auth, wishes_in_opml(file.read(opml.MOST_BYTES + 1)))
    return Imported(added=len(outcome.added), known=len(outcome.known), skipped=outcome.skipped)


def _stored(source_id: int) -> Stored:
    if source := Stored.objects.filter(pk=source_id).first():
        return source
    raise Http404(f"There is no source {source_id}.")


def _shown(sources: Sequence[Stored]) -> list[Source]:
    return [Source.model_validate(vars(row.source) | row._asdict()) for row in rows_of(sources)]
