"""What a reader has told the site outright. Reading never changes it."""

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache

import msgspec

from profiles.moves import Move, MoveKind
from summarizer.terms import stems_of


class MuteKind(StrEnum):
    WORD = "word"
    SOURCE = "source"
    CATEGORY = "category"


class Mute(msgspec.Struct, frozen=True):
    kind: MuteKind
    value: str
    """A word or phrase, a source's id, or a category's name."""
    until: float | None = None
    inherited_from: str = ""
    """The muted category that was merged into this one, if that is the only reason for the mute."""

    def holds(self, now: float) -> bool:
        return self.until is None or now < self.until


class Choices(msgspec.Struct):
    pinned: dict[str, bool] = {}
    """Words and phrases as typed, and whether each is liked."""
    removed: dict[str, str] = {}
    """Stems that reading may not put on either list, each with the word to show for it."""
    categories: list[str] = []
    mutes: list[Mute] = []
    paused: bool = False
    moves_followed: int = 0

    def muted(self, kind: MuteKind, now: float) -> list[str]:
        return [mute.value for mute in self.mutes if mute.kind == kind and mute.holds(now)]

    def mute_on(self, kind: str, value: str) -> Mute | None:
        same = (mute for mute in self.mutes if (mute.kind, mute.value.casefold()) == (kind, value.casefold()))
        return next(same, None)

    def catch_up(self, moves: Sequence[Move]) -> Sequence[Move]:
        """Follows the site's moves that it has missed, and returns those for the rest of the profile."""
        missed = moves[self.moves_followed :]
        self.moves_followed += len(missed)
        for kind, old, new in missed:
            if kind == MoveKind.UNMERGE:
                self.mutes = [mute for mute in self.mutes if (mute.inherited_from, mute.value) != (old, new)]
            else:
                self._carry_category(old, new, keep_old=kind == MoveKind.MERGE)
        return missed

    def _carry_category(self, old: str, new: str, keep_old: bool) -> None:
        if old in self.categories:
            self.categories = [name for name in self.categories if name != new and (keep_old or name != old)]
            self.categories.append(new)
        if mute := self.mute_on(MuteKind.CATEGORY, old):
            rival = self.mute_on(MuteKind.CATEGORY, new)
            until = max(mute.until or math.inf, (rival.until or math.inf) if rival else 0)
            origin = rival.inherited_from if rival else old if keep_old else mute.inherited_from
            self.mutes = [each for each in self.mutes if each != rival and (keep_old or each != mute)]
            self.mutes.append(Mute(MuteKind.CATEGORY, new, None if until == math.inf else until, origin))


@lru_cache(maxsize=20_000)
def phrase_stems(phrase: str, language: str) -> frozenset[str]:
    return frozenset(stems_of(phrase, language))


def lone_stems(word: str, languages: Iterable[str]) -> set[str]:
    """Nothing for a phrase, whose words mean something else apart."""
    each = (phrase_stems(word, language) for language in languages)
    return {stem for stems in each if len(stems) == 1 for stem in stems}
