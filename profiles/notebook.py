"""What makes a profile legible: the word for each stem, and the reading that taught it.

It holds headlines, not links to rows, so it outlives the articles.
"""

from collections.abc import Mapping
from itertools import islice

import msgspec

from profiles.item import Item
from profiles.lessons import AGAINST, Deeds, Signal, lessons
from profiles.profile import Profile

TEACHERS_A_KEYWORD = 3
LATEST_KEPT = 20
TIDY_EVERY = 30
LEAST_LESSON = 0.05
LONGEST_TITLE = 160


class Teacher(msgspec.Struct, frozen=True, array_like=True):
    article: int
    title: str
    signal: Signal
    time: float
    stems: str
    """Each between spaces."""

    @property
    def liked(self) -> bool:
        return self.signal not in AGAINST


class Notebook(msgspec.Struct):
    words: dict[str, str] = {}
    teachers: dict[int, Teacher] = {}
    """By article, oldest first."""
    untidied: int = 0

    def word(self, stem: str) -> str:
        return self.words.get(stem, stem)

    def teachers_of(self, stem: str, liked: bool) -> list[Teacher]:
        """The latest few, and cards that were merely passed over last."""
        spaced = f" {stem} "
        found = [
            each for each in reversed(self.teachers.values()) if spaced in each.stems and each.liked == liked
        ]
        return sorted(found, key=lambda each: each.signal == Signal.SKIP)[:TEACHERS_A_KEYWORD]

    def note(self, item: Item, title: str, word_for: Mapping[str, str], deeds: Deeds) -> None:
        self.teachers.pop(item.key, None)
        self.untidied += 1
        for stem in item.keywords:
            # A word that is ever written in lower case is not a name.
            if stem not in self.words or not self.words[stem].islower():
                self.words[stem] = word_for.get(stem, stem)
        taught = lessons(deeds, item.length)
        if max(taught.values(), default=0) >= LEAST_LESSON:
            signal, time = max(taught, key=taught.__getitem__)
            stems = f" {' '.join(item.keywords)} "
            self.teachers[item.key] = Teacher(item.key, title[:LONGEST_TITLE], signal, time, stems)

    def tidy(self, profile: Profile, listed: Mapping[str, float]) -> None:
        """Now and then, forgets all that explains nothing."""
        if self.untidied < TIDY_EVERY:
            return
        self.untidied = 0
        latest = (key for key, each in reversed(self.teachers.items()) if each.signal != Signal.SKIP)
        needed = set(islice(latest, LATEST_KEPT))
        for stem, strength in listed.items():
            needed.update(each.article for each in self.teachers_of(stem, strength > 0))
        self.teachers = {key: each for key, each in self.teachers.items() if key in needed}
        stems = set().union(*(tally.keywords for tally in profile.tallies))
        self.words = {stem: word for stem, word in self.words.items() if stem in stems}
