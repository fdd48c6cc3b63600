"""Reading and writing the rows that hold profiles."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any
from uuid import uuid4

from django.db import connection, transaction
from django.utils import timezone
from msgspec import msgpack
from msgspec.structs import replace

from ingest import sql
from profiles.choices import Choices
from profiles.interests import Interests, interests_of, placed_favourites, with_lists
from profiles.models import Event, StoredCommon, StoredProfile, User
from profiles.moves import Move, MoveKind
from profiles.notebook import Notebook
from profiles.profile import Profile
from profiles.ranking import Common
from profiles.themes import Themes

FOR_A_PAGE = f"""
    SELECT (SELECT token FROM {StoredCommon._meta.db_table}), choices, interests
    FROM (SELECT 1) AS always LEFT JOIN {StoredProfile._meta.db_table} ON user_id = %s
"""
WHOLE = "SELECT choices, interests, profile, notebook FROM profiles_storedprofile WHERE user_id = %s"
REWRITE = """
    UPDATE profiles_storedprofile SET choices = %s, interests = %s, profile = %s, notebook = %s
    WHERE user_id = %s
"""


@dataclass
class Dossier:
    """All that is stored of one reader's profile."""

    choices: Choices
    interests: Interests
    profile: Profile
    notebook: Notebook

    def catch_up(self, moves: Sequence[Move]) -> Sequence[Move]:
        missed = follow_moves(self.choices, self.interests, moves)
        for move, tally in product(missed, self.profile.tallies):
            move.carry(tally.categories)
        return missed


def follow_moves(choices: Choices, interests: Interests, moves: Sequence[Move]) -> Sequence[Move]:
    missed = choices.catch_up(moves)
    for move, weights in product(missed, (interests.categories, interests.opening)):
        move.carry(weights)
    return missed


def decoded[Shape](stored: bytes | memoryview | None, shape: type[Shape]) -> Shape:
    return msgpack.decode(stored, type=shape) if stored else shape()


def dossier_of(user: User) -> Dossier:
    [row] = sql.rows(WHOLE, [user.pk]) or [(b"",) * 4]
    dossier = _opened(*row)
    dossier.catch_up(current_common().moves)
    return dossier


@contextmanager
def editing(user_id: int) -> Iterator[Dossier]:
    """Holds the reader's row, so that their changes take turns, and writes it back if anything changed."""
    with transaction.atomic():
        row = _held(user_id)
        dossier, common = _opened(*row), current_common()
        for move in dossier.catch_up(common.moves):
            if move.kind != MoveKind.UNMERGE:
                Event.objects.filter(user=user_id, category=move.old).update(category=move.new)
        yield dossier
        choices, profile = msgpack.encode(dossier.choices), msgpack.encode(dossier.profile)
        old_choices, _, old_profile, _ = row
        if (choices, profile) == (old_choices, old_profile):
            return
        now, removed = timezone.now().timestamp(), dossier.choices.removed
        interests = with_lists(interests_of(dossier.profile, now, common.rarity, common.themes, removed))
        dossier.notebook.tidy(dossier.profile, interests.listed)
        sql.rows(
            REWRITE, [choices, msgpack.encode(interests), profile, msgpack.encode(dossier.notebook), user_id]
        )


def for_a_page(user_id: int | None) -> tuple[Common, Choices, Interests]:
    """One query, and a second when a chore has changed what is common."""
    [(token, choices, interests)] = sql.rows(FOR_A_PAGE, [user_id])
    common, choices, interests = _common(token), decoded(choices, Choices), decoded(interests, Interests)
    follow_moves(choices, interests, common.moves)
    return common, choices, interests


def on_themes(themes: Themes, user_id: int | None, choices: Choices, interests: Interests) -> Interests:
    """The reader's favourites are placed afresh, if the themes have changed since they last did anything."""
    if not user_id or not interests.time or interests.placed_favourites.checksum == themes.checksum:
        return interests
    stored = StoredProfile.objects.filter(pk=user_id).values_list("profile", flat=True).first()
    placed = placed_favourites(decoded(stored, Profile), interests.time, themes, choices.removed)
    return replace(interests, placed_favourites=placed)


def current_common() -> Common:
    return for_a_page(None)[0]


@transaction.atomic
def update_common(**parts: Any) -> None:
    row, _ = StoredCommon.objects.select_for_update().get_or_create(pk=1)
    before = decoded(row.content, Common)
    if (after := replace(before, **parts)) != before:
        row.content, row.token = msgpack.encode(after), uuid4().hex
        row.save()


@lru_cache(maxsize=1)
def _common(token: str | None) -> Common:
    return decoded(StoredCommon.objects.values_list("content", flat=True).first() if token else None, Common)


def _held(user_id: int) -> list[bytes]:
    """On SQLite, the transaction already holds the whole database."""
    locking = WHOLE + " FOR UPDATE" * connection.features.has_select_for_update
    while not (found := sql.rows(locking, [user_id])):
        StoredProfile.objects.get_or_create(user_id=user_id)
    return list(map(bytes, found[0]))


def _opened(choices: bytes, interests: bytes, profile: bytes, notebook: bytes) -> Dossier:
    return Dossier(
        decoded(choices, Choices),
        decoded(interests, Interests),
        decoded(profile, Profile),
        decoded(notebook, Notebook),
    )
