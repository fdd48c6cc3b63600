"""Which sentences tell a reader something that they have not read.

Another outlet's rewrite has as many unread words as a development has, so words alone cannot tell them
apart. A document that opens as a known one did is taken for a rewrite, unless it shows a sign of news.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from summarizer.analysis import Analysis
from summarizer.turning_points import reports, turns_in

GIST_WORDS, OPENING_WORDS = 20, 50
SIMILAR_OPENING, SAME_OPENING = 0.3, 0.6
FRESH_LEAD, LEAD_OVER_REST = 0.45, 0.2
FAMILIAR_REST, ADDITION_OVER_REST = 0.3, 0.45
RESTATED_WORDS, RESTATED_PAIRS = 0.6, 0.6
LATEST_SENTENCES_A_STEM = 50
LONGEST_HEADLINE = 300


class Telling:
    """A document, as the stems of its parts."""

    def __init__(self, document: Analysis) -> None:
        stems = document.stems
        self.document = document
        self.sentences = [[stems[term] for term in terms] for terms in document.sentence_terms]
        words = list(chain.from_iterable(self.sentences[:OPENING_WORDS]))
        self.gist = {*document.title_stems, *words[:GIST_WORDS]}
        self.opening = self.gist.union(words[:OPENING_WORDS])

    @property
    def headline(self) -> str:
        document = self.document
        first = document.text[slice(*document.spans[0])] if document.spans else ""
        return (document.title or first)[:LONGEST_HEADLINE]

    def echo_of(self, other: Telling) -> float:
        """The share of their gists that is found in each other's openings."""
        echoed = len(self.gist & other.opening) + len(other.gist & self.opening)
        return echoed / max(len(self.gist) + len(other.gist), 1)


class News(NamedTuple):
    """What one document adds."""

    sentences: list[bool]
    gist: frozenset[str] = frozenset()
    """The unread stems of its headline and lead."""
    turn: bool = False
    """Its headline reports a turn of events, or a figure, that nothing read did."""


class Knowledge:
    """What a reader has read."""

    def __init__(self, documents: Iterable[Analysis] = ()) -> None:
        self._tellings: list[Telling] = []
        self._stems: set[str] = set()
        self._pairs: set[tuple[str, str]] = set()
        self._sentences_with: dict[str, list[int]] = defaultdict(list)
        self._sentences = 0
        for document in documents:
            self.add(document)

    def add(self, document: Analysis) -> None:
        telling = Telling(document)
        self._tellings.append(telling)
        self._stems.update(document.stems, document.title_stems)
        for stems in telling.sentences:
            self._sentences += 1
            self._pairs.update(pairwise(["", *stems]))
            for stem in set(stems):
                self._sentences_with[stem].append(self._sentences)

    def news_in(self, document: Analysis, *, wary: bool = False) -> News:
        """In a running story, each day's report opens somewhat like one or another before it.

        That alone makes it a rewrite only to the `wary`, who would rather miss news than repeat any.
        """
        telling = Telling(document)
        turn = self._takes_a_turn(telling)
        echoes = [telling.echo_of(each) for each in self._tellings] or [0.0]
        retold = max(echoes) >= SAME_OPENING or (max if wary else min)(echoes) >= SIMILAR_OPENING
        if turn or not retold or self._builds_on_the_known(telling):
            # Whatever else a sentence repeats, it is news if it is the one that bears out the headline.
            headlined = set(document.title_stems or chain(*telling.sentences[:1])) - self._stems
            sentences = [
                not (headlined.isdisjoint(each) and self._restates(each)) for each in telling.sentences
            ]
            if any(sentences):
                return News(sentences, frozenset(telling.gist - self._stems), turn)
        return News([False] * len(telling.sentences))

    def _takes_a_turn(self, telling: Telling) -> bool:
        document = telling.document
        known = [text for each in self._tellings for text in (each.document.title, each.document.text)]
        turns = turns_in(telling.headline) if document.language == "en" else []
        if any(not any(reports(text, turn) for text in known) for turn in turns):
            return True
        return self._revises_a_figure(telling)

    def _revises_a_figure(self, telling: Telling) -> bool:
        """Whether the headline has a new figure, and a known headline had one that is now gone from it."""
        figures = {stem for stem in telling.document.title_stems if stem.isdigit()}
        return bool(figures - self._stems) and any(
            stem[0].isdigit() and stem not in telling.document.title_stems
            for each in self._tellings
            for stem in each.gist
        )

    def _builds_on_the_known(self, telling: Telling) -> bool:
        """A follow-up sets its news against familiar background. A rewrite is unfamiliar all through."""
        sizes = [len(stems) for stems in telling.sentences]
        unread = [sum(stem not in self._stems for stem in stems) for stems in telling.sentences]
        size, all_unread = sum(sizes), sum(unread)
        lead = max(1, min(2, len(sizes) - 1))
        lead_share = sum(unread[:lead]) / max(sum(sizes[:lead]), 1)
        rest_share = sum(unread[lead:]) / max(sum(sizes[lead:]), 1)
        if len(sizes) > 1 and lead_share >= max(FRESH_LEAD, rest_share + LEAD_OVER_REST):
            return True
        for words, new in zip(sizes, unread, strict=True):
            rest = (all_unread - new) / max(size - words, 1)
            if new >= 3 and rest <= FAMILIAR_REST and new / words >= rest + ADDITION_OVER_REST:
                return True
        return False

    def _restates(self, stems: list[str]) -> bool:
        if any(stem[0].isdigit() and stem not in self._stems for stem in stems):
            return False
        if sum(pair in self._pairs for pair in pairwise(["", *stems])) >= RESTATED_PAIRS * len(stems):
            return True
        distinct = set(stems)
        known = distinct & self._sentences_with.keys()
        needed = RESTATED_WORDS * len(distinct)
        if len(known) < needed:
            return False
        met = Counter(chain(*(self._sentences_with[stem][-LATEST_SENTENCES_A_STEM:] for stem in known)))
        return max(met.values()) >= needed


def novel_sentences(documents: Sequence[Analysis], earlier: Sequence[Analysis]) -> list[list[bool]]:
    """For each document, whether each of its sentences is new."""
    knowledge = Knowledge(earlier)
    return [knowledge.news_in(document).sentences for document in documents]
