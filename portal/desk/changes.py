"""The desk's log: who changed what and when, with undo and a guard against overwriting a colleague.

A change is a set of values replaced, so undoing any change is writing the old values back.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from ingest import sql
from portal.desk.models import Change, Edit, Turn
from profiles.models import User
from summarizer.errors import Refusal

_aspects: dict[str, Aspect] = {}


class Conflict(Refusal):
    """Somebody else has changed the same thing."""


@dataclass(frozen=True)
class Aspect:
    """A kind of value that editors change, such as whether a source is paused. Declare each once.

    Keys are strings and values are what JSON can hold. `write` may raise a Refusal.
    """

    name: str
    read: Callable[[str], Any]
    write: Callable[[str, Any], object] | None = None
    settle: Callable[[list[str]], object] | None = None
    """Called once with all the keys that a change wrote, for work too dear to repeat for each."""
    write_together: Callable[[dict[str, Any]], object] | None = None
    """In place of `write`: called once, at the end of a change, with all the values by key."""
    perishable: bool = False
    """Whether reading None means that the thing has been deleted since, so that an undo passes over it."""

    def __post_init__(self) -> None:
        _aspects[self.name] = self


class Draft:
    """A change being made."""

    def __init__(self, author: User | None, description: str, seen: int | None) -> None:
        self.change = Change(author=author, by_command=author is None, description=description)
        self.edits: list[Edit] = []
        self._unwritten: dict[Aspect, dict[str, Any]] = defaultdict(dict)
        later = Edit.objects.none() if seen is None else Edit.objects.filter(change__gt=seen)
        unseen = later.exclude(change__author=author).order_by("change")
        self._unseen = {(a, key): change for a, key, change in unseen.values_list("aspect", "key", "change")}

    def describe(self, description: str, account: User | None = None) -> None:
        self.change.description, self.change.account = description, account

    def set(self, aspect: Aspect, key: object, value: Any) -> None:
        before = aspect.read(str(key))
        if before != value:
            self.note(aspect, key, before, value)
            if aspect.write:
                aspect.write(str(key), value)
            else:
                self._unwritten[aspect][str(key)] = value

    def note(self, aspect: Aspect, key: object, before: Any, after: Any) -> None:
        """For a value that the caller writes itself, such as the existence of a new row."""
        if theirs := self._unseen.get((aspect.name, str(key))):
            other = Change.objects.get(pk=theirs)
            raise Conflict(
                f"Nothing was saved: {other.author_name} changed this after you opened the page "
                f"({other.description}). Look again, and repeat your change if you still want it."
            )
        self.edits.append(Edit(aspect=aspect.name, key=str(key), before=before, after=after))

    def save(self) -> None:
        for kind, values in self._unwritten.items():
            if kind.write_together:
                kind.write_together(values)
        self.change.save()
        keys = defaultdict(list)
        for edit in self.edits:
            edit.change = self.change
            keys[edit.aspect].append(edit.key)
        Edit.objects.bulk_create(self.edits, batch_size=500)
        for aspect, written in keys.items():
            if settle := _aspects[aspect].settle:
                settle(written)


@contextmanager
def changing(author: User | None, description: str = "", seen: int | None = None) -> Iterator[Draft]:
    """Everything in the block is saved and logged, or nothing is. A block that alters nothing is not logged.

    `seen` is `latest_change()` as it was when the author last looked. A command has no author.
    """
    with transaction.atomic():
        Turn.objects.select_for_update().get_or_create(pk=1)
        draft = Draft(author, description, seen)
        yield draft
        if draft.edits:
            draft.save()


def latest_change() -> int:
    latest: int = sql.rows(f"SELECT COALESCE(MAX(id), 0) FROM {Change._meta.db_table}")[0][0]
    return latest


def changes_for(user: User) -> QuerySet[Change]:
    """Those that this editor or admin may see and undo."""
    return Change.objects.all() if user.is_admin else Change.objects.filter(account=None)


def last_changes(aspect: Aspect, keys: Iterable[str]) -> dict[str, Change]:
    """Who last changed each of these values, and when."""
    edits = Edit.objects.filter(aspect=aspect.name, key__in=list(keys)).select_related("change__author")
    return {edit.key: edit.change for edit in edits.defer("before", "after").order_by("change")}


def undo(author: User, change: Change) -> Draft:
    """Logs a change of its own, which can be undone in turn."""
    with changing(author, _reversed(change.description)) as draft:
        if undoing := Change.objects.filter(undoes=change).first():
            raise Conflict(f"This was already undone by {undoing.author_name}.")
        draft.change.undoes, draft.change.account = change, change.account
        for edit in change.edits.order_by("-pk"):
            aspect = _aspects[edit.aspect]
            present = aspect.read(edit.key)
            if present is None and aspect.perishable:
                continue
            if present not in (edit.after, edit.before):
                raise Conflict(_why_stuck(edit))
            draft.set(aspect, edit.key, edit.before)
        if not draft.edits:
            raise Refusal("There is nothing to undo: everything is already as it was before this change.")
    return draft


def _reversed(description: str) -> str:
    if description.startswith("Undid: "):
        return "Redid: " + description.removeprefix("Undid: ")
    return "Undid: " + description.removeprefix("Redid: ")


def _why_stuck(edit: Edit) -> str:
    later = Change.objects.filter(pk__gt=edit.change_id, edits__aspect=edit.aspect, edits__key=edit.key)
    if other := later.order_by("pk").last():
        return f"{other.author_name} has changed this since ({other.description}). Undo that first."
    return "This can no longer be undone: what it changed has moved on or is gone."
