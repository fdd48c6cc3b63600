"""Labelled clusters of search results. The labels are chosen first, so every cluster has a good one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import chain
from typing import NamedTuple

from stories.words.findings import Findings
from stories.words.phrases import Phrase, Wording, opening, phrases_in, wording_of

LEAD_CHARACTERS = 160
MOST_TOPICS = 8
NAME_WEIGHT = 1.4
LARGEST_SHARE = 0.5
"""A phrase in more of the results than this does not divide them."""


class Teaser(NamedTuple):
    story: int
    title: str
    text: str
    language: str


class Topic(NamedTuple):
    label: str
    stories: list[int]


def topics_of(teasers: Sequence[Teaser], findings: Findings, ignored: Set[str] = frozenset()) -> list[Topic]:
    """The largest first. No label has one of the `ignored` stems, such as the query's."""
    stories: dict[Phrase, set[int]] = defaultdict(set)
    written: dict[Phrase, tuple[str, str]] = {}
    headlined: set[Phrase] = set()
    for alike, headline, lead in _shared_phrases(teasers, ignored):
        headlined.update(headline)
        ids, language = [teaser.story for teaser in alike], alike[0].language
        for phrase, words in (headline | lead).items():
            stories[phrase].update(ids)
            if phrase in lead or phrase not in written:  # a headline may be in Title Case
                written[phrase] = words, language

    def worth(phrase: Phrase) -> float:
        words, language = written[phrase]
        background = findings.background(language)
        rarity = sum(background.rarity(stem) ** 1.5 for stem in phrase)
        return float(rarity * (NAME_WEIGHT if words[0].isupper() else 1))

    # A first name that comes with the surname sought says no more than the query does.
    for phrase, found in stories.items():
        if len(phrase) == 2 and phrase[1] in ignored and written[phrase][0].istitle():
            stories[phrase[:1]] -= found
    largest = max(2, LARGEST_SHARE * len(teasers))
    candidates = {
        phrase: worth(phrase)
        for phrase, found in stories.items()
        if 2 <= len(found) <= largest
        and ignored.isdisjoint(phrase)
        and (len(phrase) > 1 or phrase in headlined)
    }
    left = {teaser.story for teaser in teasers}
    topics: list[Topic] = []
    while len(topics) < MOST_TOPICS:
        gains = {phrase: value * (len(stories[phrase] & left) - 1) for phrase, value in candidates.items()}
        if not (candidates := {phrase: candidates[phrase] for phrase, gain in gains.items() if gain > 0}):
            break
        best = max(gains, key=gains.__getitem__)
        members = [teaser.story for teaser in teasers if teaser.story in stories[best]]
        topics.append(Topic(written[best][0], members))
        left -= stories[best]
    return sorted(topics, key=lambda topic: -len(topic.stories))


def _shared_phrases(
    teasers: Sequence[Teaser], ignored: Set[str]
) -> Iterator[tuple[list[Teaser], dict[Phrase, str], dict[Phrase, str]]]:
    """The teasers that read alike, with the phrases of their headline and lead that others may have too."""
    alike = defaultdict(list)
    for teaser in teasers:
        alike[teaser.title, teaser.text, teaser.language].append(teaser)
    read = [(each, *_wordings(each[0])) for each in alike.values()]
    # Most words are in one teaser only, and so in no phrase that could name a cluster.
    stems = ([*{*headline.stems, *lead.stems}] * len(each) for each, headline, lead in read)
    uses = Counter(chain.from_iterable(stems))
    shared = {stem for stem, times in uses.items() if times > 1}.union(ignored)
    for each, headline, lead in read:
        yield each, dict(phrases_in(headline, shared)), dict(phrases_in(lead, shared))


def _wordings(teaser: Teaser) -> tuple[Wording, Wording]:
    headline, lead = teaser.title[:LEAD_CHARACTERS], opening(teaser.text, LEAD_CHARACTERS)
    return wording_of(headline, teaser.language), wording_of(lead, teaser.language)
