"""A profile as its reader sees it: real words, their strength, and the reading that taught them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from categorizer.current import current_lists
from ingest import sql
from ingest.models import Article, Source
from profiles.candidates import Candidates
from profiles.choices import Choices, Mute, MuteKind, lone_stems
from profiles.choosing import site_languages
from profiles.interests import Maturity
from profiles.lessons import Signal
from profiles.models import Event, User
from profiles.notebook import Notebook
from profiles.outlook import Outlook
from profiles.store import Dossier, dossier_of

READS_LISTED = 10
ARTICLES = Article._meta.db_table
LATEST_READS = f"""
    SELECT article_id, (SELECT title FROM {ARTICLES} WHERE id = article_id), time, dwell
    FROM {Event._meta.db_table} WHERE user_id = %s AND kind = '{Signal.READ}'
    ORDER BY time DESC LIMIT {READS_LISTED}
"""
TOLD = {
    Signal.READ: "Read",
    Signal.SKIP: "Passed over",
    Signal.VISIT: "Opened at its publisher",
    Signal.SAVE: "Saved",
    Signal.MORE: "More like this",
    Signal.LESS: "Less like this",
}


@dataclass(frozen=True, slots=True)
class Reading:
    title: str
    signal: Signal
    time: datetime
    article: int | None
    """None once the article has been pruned."""

    @property
    def told(self) -> str:
        time = timezone.localtime(self.time)
        return f"{TOLD[self.signal]}, {time.day} {time:%b}:"


@dataclass(frozen=True, slots=True)
class Read:
    article: int
    title: str
    time: datetime
    dwell: float | None

    @property
    def in_view(self) -> str:
        if self.dwell is None:
            return "not timed"
        minutes, seconds = divmod(round(self.dwell), 60)
        return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


@dataclass(frozen=True, slots=True)
class Keyword:
    word: str
    strength: float
    """From 0 to 1."""
    pinned: bool
    taught_by: list[Reading]


@dataclass(frozen=True, slots=True)
class CategoryInterest:
    name: str
    share: float
    """Of the reader's reading."""
    chosen: bool


@dataclass(frozen=True, slots=True)
class Muted:
    kind: MuteKind
    value: str
    name: str
    until: datetime | None


@dataclass(frozen=True, slots=True)
class Overview:
    maturity: Maturity
    paused: bool
    positive: list[Keyword]
    negative: list[Keyword]
    removed: list[str]
    categories: list[CategoryInterest]
    mutes: list[Muted]
    latest_reads: list[Read]


class _Entry(NamedTuple):
    word: str
    stem: str
    strength: float
    pinned: bool


def overview_of(user: User, dossier: Dossier | None = None) -> Overview:
    dossier, now = dossier or dossier_of(user), timezone.now().timestamp()
    choices, interests, notebook = dossier.choices, dossier.interests, dossier.notebook
    languages = site_languages(user) if choices.pinned else set()
    entries, covered = [], set()
    for phrase, liked in choices.pinned.items():
        stems = lone_stems(phrase, languages)
        entries.append(
            _Entry(phrase, min(stems & notebook.words.keys(), default=""), 1 if liked else -1, True)
        )
        covered |= {phrase.casefold(), *(notebook.word(stem).casefold() for stem in stems)}
    for stem, strength in sorted(interests.listed.items(), key=lambda pair: -abs(pair[1])):
        if (word := notebook.word(stem)).casefold() not in covered:
            entries.append(_Entry(word, stem, strength * interests.left(now), False))
            covered.add(word.casefold())
    stored = {
        key for (key,) in sql.rows(f"SELECT id FROM {ARTICLES} WHERE id IN {sql.listed(notebook.teachers)}")
    }
    return Overview(
        interests.maturity(now),
        choices.paused,
        positive=[_keyword(entry, notebook, stored) for entry in entries if entry.strength > 0],
        negative=[_keyword(entry, notebook, stored) for entry in entries if entry.strength < 0],
        removed=sorted(set(choices.removed.values()), key=str.casefold),
        categories=[
            CategoryInterest(name, interests.categories.get(name, 0), name in choices.categories)
            for name in current_lists().ids
        ],
        mutes=described([mute for mute in choices.mutes if mute.holds(now)]),
        latest_reads=[
            Read(key, title, sql.aware(time), dwell)
            for key, title, time, dwell in sql.rows(LATEST_READS, [user.pk])
        ],
    )


def described(mutes: Sequence[Mute]) -> list[Muted]:
    """Leaves out any whose source or category is gone."""
    if not mutes:
        return []
    sources = Source._base_manager.filter(
        pk__in=[each.value for each in mutes if each.kind == MuteKind.SOURCE]
    )
    names = {
        MuteKind.WORD: {each.value: each.value for each in mutes},
        MuteKind.SOURCE: {str(source): name for source, name in source_names(sources).items()},
        MuteKind.CATEGORY: {name: name for name in current_lists().ids},
    }
    return [
        Muted(kind, value, names[kind][value], datetime.fromtimestamp(until, UTC) if until else None)
        for kind, value, until in ((each.kind, each.value, each.until) for each in mutes)
        if value in names[kind]
    ]


def source_names(sources: QuerySet[Source]) -> dict[int, str]:
    """By id, in alphabetical order. A title that is an address is passed over, since it may hold a secret."""
    names = {}
    for source, title, outlet in sources.values_list("pk", "title", "outlet"):
        feed, publisher = ("" if "://" in name else name for name in (title, outlet))
        parts = [feed] if publisher.casefold() in feed.casefold() else [publisher, feed]
        names[source] = ": ".join(filter(None, parts)) or f"Source {source}"
    return dict(sorted(names.items(), key=lambda pair: pair[1].casefold()))


def hidden_by(mute: Mute, candidates: Candidates) -> list[int]:
    """The keys that it would hide, newest first."""
    rows = Outlook(choices=Choices(mutes=[mute])).hidden(candidates).nonzero()[0]
    return [candidates.items[row].key for row in rows[(-candidates.published[rows]).argsort()]]


def _keyword(entry: _Entry, notebook: Notebook, stored: set[int]) -> Keyword:
    readings = [
        Reading(
            each.title,
            each.signal,
            datetime.fromtimestamp(each.time, UTC),
            each.article if each.article in stored else None,
        )
        for each in notebook.teachers_of(entry.stem, entry.strength > 0)
    ]
    return Keyword(entry.word, round(abs(entry.strength), 2), entry.pinned, readings)
