"""One category's keywords as an editor sees them, and the decisions that can be proposed about them."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from heapq import nlargest
from typing import Any, NamedTuple

from categorizer.classifier import STRONG
from categorizer.current import Lists
from categorizer.decisions import Decision, Keyword, Proposal, Ruling, checked_weight, stem_of_keyword
from summarizer.errors import Refusal
from summarizer.terms import stems_of

SHOWS = ("positive", "negative", "new", "decided", "banned")
SORTS = ("weight", "difference", "word")
USUAL_WEIGHT = 60


class Entry(NamedTuple):
    """The part of a row that needs no look at other categories, or at the last review."""

    word: str
    weight: int
    learned: int
    ruling: Ruling | None


class Row(NamedTuple):
    stem: str
    word: str
    weight: int
    learned: int
    """Its weight without the editors' decision."""
    ruling: Ruling | None
    new: bool
    rival: str
    """The other category in which it weighs most, if it is positive in any."""
    rival_weight: int


class KeywordList:
    def __init__(
        self, lists: Lists, category: int, language: str, reviewed: Collection[str] | None = None
    ) -> None:
        """`reviewed` is the strong stems at the last review; without one, the starter list stands in."""
        self.lists, self.category, self.language = lists, category, language
        self.name = lists.name_of(category)
        self._all = lists.in_language(language)
        self.weights = self._all.classifier.lists[self.name]
        self.learned = self._all.learned[self.name]
        self.decisions = self._all.decisions[self.name]
        self.reviewed = reviewed

    @cached_property
    def strong(self) -> set[str]:
        return {stem for stem, weight in self.weights.items() if abs(weight) >= STRONG}

    @cached_property
    def new(self) -> set[str]:
        known = self.lists.starters(self.language)[self.name] if self.reviewed is None else self.reviewed
        return self.strong.difference(known, self.decisions)

    def stems(self, show: str = "positive", query: str = "", sort: str = "weight") -> list[str]:
        """A query looks through the whole list, whatever is shown."""
        if show not in SHOWS or sort not in SORTS:
            raise Refusal(f"A list shows one of {', '.join(SHOWS)}, sorted by one of {', '.join(SORTS)}.")
        orders: dict[str, Callable[[str], Any]] = {
            "weight": lambda stem: -abs(self.weights.get(stem, 0)),
            "difference": lambda stem: -abs(self.weights.get(stem, 0) - self._rival(stem)[1]),
            "word": lambda stem: self._all.word(stem).casefold(),
        }
        return sorted(sorted(self._matching(query) if query else self.shown(show)), key=orders[sort])

    def heaviest(self, count: int) -> list[str]:
        return [
            stem for stem in nlargest(count, self.weights, self.weights.__getitem__) if self.weights[stem] > 0
        ]

    def shown(self, show: str) -> Collection[str]:
        if show == "new":
            return self.new
        if show == "decided":
            return self.decisions.keys()
        if show == "banned":
            return [stem for stem, decision in self.decisions.items() if not decision.weight]
        return [stem for stem, weight in self.weights.items() if (weight > 0) == (show == "positive")]

    def row(self, stem: str) -> Row:
        return Row(stem, *self.entry(stem), stem in self.new, *self._rival(stem))

    def entry(self, stem: str) -> Entry:
        decision = self.decisions.get(stem)
        ruling = decision.ruling if decision else None
        return Entry(self._all.word(stem), self.weights.get(stem, 0), self.learned.get(stem, 0), ruling)

    def stem_for(self, word: str) -> str:
        return self._all.stems.get(word) or stem_of_keyword(word, self.language)

    def propose(self, action: str, stems: Collection[str], weight: int | None, to: int | None) -> Proposal:
        """Any action on keywords that are known by their stems, which is all but adding."""
        match action:
            case "approve":
                return self.approve(stems)
            case "ban":
                return self.ban(stems)
            case "reweight":
                return self.reweight(stems, weight)
            case "move":
                return self.move(stems, to)
            case "reset":
                return self.reset(stems)
        raise Refusal("Choose what to do with the keywords.")

    def approve(self, stems: Iterable[str]) -> Proposal:
        """Each keeps its present weight, whatever is learned later. A banned one gets its learned weight."""
        rows = map(self.row, stems)
        return {
            self._keyword(row.stem): Decision(
                Ruling.APPROVED, row.weight or row.learned or USUAL_WEIGHT, row.word
            )
            for row in rows
        }

    def ban(self, stems: Iterable[str]) -> Proposal:
        return {self._keyword(stem): Decision(Ruling.BANNED, 0, self._all.word(stem)) for stem in stems}

    def reweight(self, stems: Iterable[str], weight: int | None) -> Proposal:
        return {
            self._keyword(stem): Decision(Ruling.REWEIGHTED, checked_weight(weight), self._all.word(stem))
            for stem in stems
        }

    def add(self, words: Iterable[str], weight: int | None = USUAL_WEIGHT) -> Proposal:
        return {
            self._keyword(self.stem_for(word)): Decision(Ruling.ADDED, checked_weight(weight), word)
            for word in words
        }

    def move(self, stems: Collection[str], to: int | None) -> Proposal:
        """Banned here and added there, at the heavier of its two weights."""
        if to is None or to == self.category:
            raise Refusal("Choose another category to move the keywords to.")
        there = KeywordList(self.lists, to, self.language)
        proposal = dict(self.ban(stems))
        for row in map(self.row, stems):
            weight = max(abs(row.weight) or USUAL_WEIGHT, there.weights.get(row.stem, 0))
            proposal[there._keyword(row.stem)] = Decision(Ruling.ADDED, weight, row.word)
        return proposal

    def reset(self, stems: Iterable[str]) -> Proposal:
        return dict.fromkeys(map(self._keyword, stems))

    def _keyword(self, stem: str) -> Keyword:
        return Keyword(self.category, self.language, stem)

    def _matching(self, query: str) -> list[str]:
        wanted, part = set(stems_of(query, self.language)), query.casefold()
        listed = self.weights.keys() | self.decisions.keys()
        return [stem for stem in listed if stem in wanted or part in self._all.word(stem).casefold()]

    def _rival(self, stem: str) -> tuple[str, int]:
        rivals = self._all.classifier.lists.items()
        weight, name = max((listed.get(stem, 0), name) for name, listed in rivals if name != self.name)
        return (name, weight) if weight > 0 else ("", 0)
