"""Changes to sources, as the desk's log records and undoes them."""

from functools import partial
from typing import Any

from django.template.defaultfilters import pluralize

from ingest.models import Source
from ingest.roster import move_source, remove_source
from portal.desk.changes import Aspect, Draft
from portal.desk.editors.aspects import SOURCE_LABEL
from portal.pipeline.subscriptions import Outcome, refuse_in_demo, restore_source
from stories.revisions import touch_stories_of
from summarizer.errors import Refusal


def _current(key: str) -> Source:
    if source := Source.objects.filter(pk=key).first():
        return source
    raise Refusal("That source has been removed.")


def _read(column: str, key: str) -> Any:
    return Source.objects.filter(pk=key).values_list(column, flat=True).first()


def _column(name: str) -> Aspect:
    return Aspect(
        f"source.{name}",
        partial(_read, name),
        lambda key, value: Source.objects.filter(pk=_current(key).pk).update(**{name: value}),
    )


def _origin(source: Source | None) -> list[str] | None:
    """What it takes to bring a source back. No check changes it, so an addition stays undoable."""
    return [source.added_url or source.url, source.home_page] if source else None


def _write_presence(key: str, origin: Any) -> None:
    if origin:
        restore_source(int(key), *origin)
    else:
        remove_source(_current(key))


def _write_address(key: str, url: str) -> None:
    refuse_in_demo()
    move_source(_current(key), url)
    Source.objects.filter(pk=key).update(last_checked=None)


def _write_outlet(key: str, name: str) -> None:
    """An aggregator's articles keep the names of the sites that they link to."""
    source = _current(key)
    Source.objects.filter(pk=key).update(outlet=name)
    if name:
        renamed = source.articles.filter(outlet=source.outlet)
        touch_stories_of(renamed)
        renamed.update(outlet=name)


PRESENT = Aspect(
    "source.present", lambda key: _origin(Source.objects.filter(pk=key).first()), _write_presence
)
ADDRESS = Aspect("source.address", partial(_read, "url"), _write_address)
OUTLET = Aspect("source.outlet", partial(_read, "outlet"), _write_outlet)
PAUSED = _column("paused")
TITLE = _column("title")


def note_additions(change: Draft, outcome: Outcome) -> None:
    change.describe(_description(outcome))
    for source in outcome.added:
        change.note(PRESENT, source.pk, None, _origin(source))
        if source.title:
            change.note(TITLE, source.pk, "", source.title)
    for source_id, label in outcome.labelled.items():
        change.note(SOURCE_LABEL, source_id, None, label)


def remove(change: Draft, source: Source) -> None:
    """Removing forgets all but the row, so the log is first told what an undo must put back."""
    if source.added_url and source.url != source.added_url and not source.fell_back:
        change.note(ADDRESS, source.pk, source.url, source.added_url)
    change.set(TITLE, source.pk, "")
    change.set(PAUSED, source.pk, False)
    change.set(PRESENT, source.pk, None)


def name_of(source: Source) -> str:
    return source.title or source.host


def _description(outcome: Outcome) -> str:
    if len(outcome.added) == 1:
        return f"Added the source “{name_of(outcome.added[0])}”"
    verb, count = ("Added", len(outcome.added)) if outcome.added else ("Labelled", len(outcome.labelled))
    return f"{verb} {count} source{pluralize(count)}"
