"""Labelled clusters of search results. The labels are chosen first, so every cluster has a good one."""

from collections import defaultdict
from collections.abc import Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from stories.words.findings import Findings
from stories.words.phrases import Phrase, opening, phrases_in

LEAD_CHARACTERS = 160
MOST_TOPICS = 8
NAME_WEIGHT = 1.4
LARGEST_SHARE = 0.5
"""A phrase in more of the results than this does not divide them."""
TEASERS_KEPT = 400
"""A search's next page, its topics and a saved section all meet the same teasers again."""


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
    for teaser in teasers:
        headline, lead = _phrases_of(teaser)
        headlined.update(headline)
        for phrase, words in (headline | lead).items():
            stories[phrase].add(teaser.story)
            if phrase in lead or phrase not in written:  # a headline may be in Title Case
                written[phrase] = words, teaser.language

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
    while len(topics) < MOST_TOPICS and candidates:
        gains = {phrase: value * (len(stories[phrase] & left) - 1) for phrase, value in candidates.items()}
        best = max(gains, key=gains.__getitem__)
        if gains[best] <= 0:
            break
        members = [teaser.story for teaser in teasers if teaser.story in stories[best]]
        topics.append(Topic(written[best][0], members))
        left -= stories[best]
    return sorted(topics, key=lambda topic: -len(topic.stories))


@lru_cache(maxsize=TEASERS_KEPT)
def _phrases_of(teaser: Teaser) -> tuple[dict[Phrase, str], dict[Phrase, str]]:
    """Of the headline, and of the lead."""
    title, lead = teaser.title[:LEAD_CHARACTERS], opening(teaser.text, LEAD_CHARACTERS)
    return dict(phrases_in(title, teaser.language)), dict(phrases_in(lead, teaser.language))
