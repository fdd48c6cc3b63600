"""All that a page needs to know about one reader's interests."""

import math
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from django.utils import timezone

from profiles.candidates import Candidates, is_about
from profiles.choices import Choices, MuteKind, lone_stems
from profiles.interests import Interests, Maturity
from profiles.item import Item
from profiles.matrix import Mask
from profiles.models import StoredProfile, User
from profiles.notebook import Notebook
from profiles.page import compose
from profiles.ranking import Common, Field, Scores
from profiles.reasons import explain
from profiles.store import decoded, for_a_page, on_themes
from summarizer.taste import STRONGEST, Leaning, Taste, stated_taste

STALE = 300
WEAKEST_IN_SUMMARIES = 0.25
"""Weaker words would reshuffle the summaries of stories that have nothing to do with the reader."""


@dataclass(frozen=True)
class Outlook:
    common: Common = field(default_factory=Common)
    choices: Choices = field(default_factory=Choices)
    interests: Interests = field(default_factory=Interests)
    now: float = field(default_factory=lambda: timezone.now().timestamp())
    user_id: int | None = None
    _tastes: dict[str, Taste] = field(default_factory=dict, init=False, compare=False)

    @property
    def maturity(self) -> Maturity:
        return self.interests.maturity(self.now)

    @cached_property
    def muted_sources(self) -> frozenset[int]:
        return frozenset(map(int, self.choices.muted(MuteKind.SOURCE, self.now)))

    @cached_property
    def muted_categories(self) -> list[str]:
        return self.choices.muted(MuteKind.CATEGORY, self.now)

    @cached_property
    def muted_words(self) -> list[str]:
        return self.choices.muted(MuteKind.WORD, self.now)

    def muted_stems(self, language: str) -> frozenset[str]:
        """Of the muted words that stand alone. Muting "world cup" says nothing against "world"."""
        return frozenset(stem for word in self.muted_words for stem in lone_stems(word, [language]))

    def taste(self, language: str) -> Taste:
        """What was typed overrules what was learned, and needs no further evidence."""
        if language not in self._tastes:
            trust, spread = self.interests.trust(self.now), STRONGEST - 1
            taste = {
                stem: Leaning(math.copysign(1, strength) + spread * strength, abs(strength) * trust)
                for stem, strength in self.interests.listed.items()
                if trust and abs(strength) >= WEAKEST_IN_SUMMARIES
            }
            pinned = self.choices.pinned
            likes = [phrase for phrase, liked in pinned.items() if liked]
            dislikes = [phrase for phrase, liked in pinned.items() if not liked]
            self._tastes[language] = taste | _stated(tuple(likes), (*dislikes, *self.muted_words), language)
        return self._tastes[language]

    def hides(self, item: Item) -> bool:
        return (
            item.category in self.muted_categories
            or (bool(item.sources) and item.sources <= self.muted_sources)
            or any(is_about(item, phrase) for phrase in self.muted_words)
        )

    def hidden(self, candidates: Candidates) -> Mask:
        """`hides`, for every row at once."""
        found = candidates.about(self.muted_words)
        if self.muted_categories:
            found |= candidates.categories.mask(*self.muted_categories)
        if self.muted_sources:
            found |= candidates.only_from(self.muted_sources)
        return found

    def best(self, candidates: Candidates, allowed: Mask, count: int, now: float) -> list[int]:
        """The keys for one page, in order, from the allowed rows."""
        rows = compose(candidates, self._scores(candidates, now), allowed, count, now)
        return [candidates.items[row].key for row in rows]

    def reasons(self, candidates: Candidates, key: int, now: float) -> list[str]:
        """Why that item is on the reader's page, in sentences."""
        row, scores = candidates.rows[key], self._scores(candidates, now)
        return explain(candidates, row, scores, self.interests, self.choices, self.common, self._word, now)

    def _scores(self, candidates: Candidates, now: float) -> Scores:
        interests = on_themes(self.common.themes, self.user_id, self.choices, self.interests)
        return _field(candidates, self.common, now).scores(interests, self.choices)

    def _word(self, stem: str) -> str:
        return self._notebook.word(stem)

    @cached_property
    def _notebook(self) -> Notebook:
        stored = StoredProfile.objects.filter(pk=self.user_id or 0).values_list("notebook", flat=True)
        return decoded(stored.first(), Notebook)


def outlook_of(user: User | None) -> Outlook:
    """A visitor, given as None, has the outlook of a new reader."""
    user_id = user.pk if user else None
    return Outlook(*for_a_page(user_id), user_id=user_id)


_stated = lru_cache(maxsize=1000)(stated_taste)
_kept: Field | None = None


def _field(candidates: Candidates, common: Common, now: float) -> Field:
    """All readers share it, until the stories change, a chore reports, or it is a few minutes old."""
    global _kept
    kept = _kept
    if not (kept and kept.candidates is candidates and kept.common is common and abs(now - kept.now) < STALE):
        kept = _kept = Field(candidates, common, now)
    return kept
