"""Key phrases: short runs of content words that name what some articles are about."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from stories.words.background import Background
from stories.words.clouds import is_showable
from summarizer.analysis import Analysis
from summarizer.datelines import after_dateline
from summarizer.terms import keyword_finder

Phrase = tuple[str, ...]
"""Its stems."""

LONGEST_PHRASE = 3
OPENING_CHARACTERS = 600
LONGEST_WORD = 30
WORD_OR_BREAK = re.compile(r"((?:[A-Z]\.){2,}|\w+(?:[-.]\w+|['’]\w{3,})*)|['’]\w*|[^\w ]")


class Wording(NamedTuple):
    words: list[str]
    stems: list[str]
    """One for each word: empty for a stop word, and for punctuation."""


def wording_of(text: str, language: str) -> Wording:
    words = WORD_OR_BREAK.findall(text)
    return Wording(words, list(map(keyword_finder(language), words)))


def phrases_in(wording: Wording, among: Container[str] | None = None) -> Iterator[tuple[Phrase, str]]:
    """Every short run of content words, or of those `among` some stems, and how it is written."""
    (words, stems), start = wording, 0
    for end, stem in enumerate(stems, start=1):
        wanted = stem and (among is None or stem in among)
        if wanted and len(word := words[end - 1]) < LONGEST_WORD and is_showable(word):
            if end - start > LONGEST_PHRASE:
                start += 1
            for first in range(start, end - 1):
                yield tuple(stems[first:end]), " ".join(words[first:end])
            yield (stem,), word
        else:
            start = end


def opening(text: str, characters: int) -> str:
    """Whole words, and no dateline."""
    start = after_dateline(text, 0, characters)
    return text[start:] if len(text) <= characters else text[start:characters].rsplit(" ", 1)[0]


def key_phrases(documents: Sequence[Analysis], background: Background, count: int = 3) -> list[str]:
    """A story's label, best first. No word appears in two of its phrases."""
    mentions: Counter[Phrase] = Counter()
    spellings: dict[Phrase, Counter[str]] = defaultdict(Counter)
    headlined: Counter[str] = Counter()
    for document in documents:
        headlined.update(set(document.title_stems))
        # The text's spelling is worth more, because a headline may be in Title Case.
        for text, trust in ((opening(document.text, OPENING_CHARACTERS), 3), (document.title[:300], 1)):
            for phrase, written in phrases_in(wording_of(text, document.language)):
                mentions[phrase] += 1
                spellings[phrase][written] += trust

    weights = {
        stem: background.rarity(stem)
        * (sum(document.counts.get(stem, 0) for document in documents) + 3 * headlined[stem]) ** 0.5
        for stem, *others in mentions
        if not others
    }

    def strength(phrase: Phrase) -> float:
        # Words that met only once are more likely neighbours than a phrase.
        cohesion = mentions[phrase] ** 0.3 if mentions[phrase] > 1 else 0.8 ** len(phrase)
        return float(cohesion * sum(weights[stem] for stem in phrase) / len(phrase) ** 0.25)

    def spelling(phrase: Phrase) -> str:
        return spellings[phrase].most_common(1)[0][0]

    def in_full(phrase: Phrase) -> Phrase:
        """A surname with its first name, if the articles mostly introduce it so."""
        longer = (each for each in mentions if each[1:] == phrase and mentions[each] > len(documents) / 2)
        names = [each for each in longer if spelling(each).istitle() and len(each) == 2]
        return max(names, key=mentions.__getitem__, default=phrase)

    label: list[str] = []
    used: set[str] = set()
    for phrase in sorted(mentions, key=strength, reverse=True):
        if len(label) < count and used.isdisjoint(phrase):
            whole = in_full(phrase) if used.isdisjoint(in_full(phrase)) else phrase
            label.append(spelling(whole))
            used.update(whole)
    return label
