"""Labelled clusters of search results. The labels are chosen first, so every cluster has a good one."""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from stories.words.findings import Findings
from stories.words.phrases import Phrase, opening, phrases_in

LEAD_CHARACTERS = 200
MOST_TOPICS = 8
LARGEST_SHARE = 0.7
"""A phrase in more of the results than this does not divide them."""


class Teaser(NamedTuple):
    story: int
    title: str
    text: str
    language: str


class Topic(NamedTuple):
    label: str
    stories: list[int]


def topics_of(teasers: Sequence[Teaser], findings: Findings, ignored: Container[str] = ()) -> list[Topic]:
    """The largest first. `ignored` stems, such as the query's, make no label by themselves."""
    stories: dict[Phrase, set[int]] = defaultdict(set)
    written: dict[Phrase, tuple[str, str]] = {}
    for teaser in teasers:
        for text in (opening(teaser.text, LEAD_CHARACTERS), teaser.title[:LEAD_CHARACTERS]):
            for phrase, words in phrases_in(text, teaser.language):
                stories[phrase].add(teaser.story)
                written.setdefault(phrase, (words, teaser.language))

    def worth(phrase: Phrase) -> float:
        words, language = written[phrase]
        rarity = sum(findings.background(language).rarity(stem) for stem in phrase if stem not in ignored)
        return rarity * (1.4 if words[0].isupper() else 1)

    largest = max(2, LARGEST_SHARE * len(teasers))
    candidates = {phrase: worth(phrase) for phrase, found in stories.items() if 2 <= len(found) <= largest}
    left = {teaser.story for teaser in teasers}
    topics: list[Topic] = []
    while len(topics) < MOST_TOPICS and candidates:
        gains = {phrase: value * (len(stories[phrase] & left) - 1) for phrase, value in candidates.items()}
        best = max(gains, key=gains.__getitem__)
        if gains[best] <= 0:
            break
        members = [teaser.story for teaser in teasers if teaser.story in stories[best]]
        topics.append(Topic(written[best][0], members))
        left -= stories[best]
    return sorted(topics, key=lambda topic: -len(topic.stories))
