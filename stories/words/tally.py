"""Counting words over many articles, for trends and for the words that mark important news."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from stories.words.background import UNSEEN, Background
from stories.words.clouds import CloudWord, alphabetical, is_showable, size_steps
from stories.words.findings import Findings
from summarizer.analysis import Analysis
from summarizer.terms import stem_words

WHOLE_SITE = ""
LEAD_STEMS = 10
TRENDING_WORDS = 50
MARKERS_A_CATEGORY = 60
FEWEST_HEADLINES = 3
HEADLINED_SHARE = 0.15
NO_RISE = 0.15
"""What a word is worth that is no commoner than usual. On a site's first day, that is every word."""
PREFIX = re.compile(r"\b(?:[A-Z]\w*(?=\.? [A-Z])|\w+(?=-[^\W\d]))")
"""A word that leads into a name or a compound: "Gov. Varrance", "Odile Varrance", "anti-war"."""
PREFIX_SHARE = 0.7


class Counted(NamedTuple):
    analysis: Analysis
    category: str
    story: int
    today: bool
    sampled: bool
    """It is one of an even sample of the whole archive."""


class Tally:
    """Of some articles in one language."""

    def __init__(self) -> None:
        self.articles = 0
        self.uses: Counter[str] = Counter()
        self.leads: Counter[str] = Counter()
        """How many have each stem in their headline or their lead."""
        self.headlines: dict[str, set[int]] = defaultdict(set)
        """The stories that have each stem in a headline."""

    def add(self, analysis: Analysis, story: int) -> None:
        self.articles += 1
        self.uses.update({*analysis.stems, *analysis.title_stems})
        self.leads.update(_leading(analysis))
        # A word of the headline alone is only short, like "hails" or "eyes".
        for stem in set(analysis.title_stems).intersection(analysis.stems):
            self.headlines[stem].add(story)

    def background(self) -> Background:
        return Background(self.articles, {stem: uses for stem, uses in self.uses.items() if uses > 1})


def findings_of(articles: Iterable[Counted]) -> Findings:
    archive: dict[tuple[str, str], Tally] = defaultdict(Tally)
    today: dict[tuple[str, str], Tally] = defaultdict(Tally)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    mentions: Counter[str] = Counter()
    as_prefix: Counter[str] = Counter()
    for analysis, category, story, is_today, sampled in articles:
        if is_today:
            mentions.update(analysis.counts)
            as_prefix.update(stem_words(PREFIX.findall(analysis.text), analysis.language))
        for tallies, belongs in ((archive, sampled), (today, is_today)):
            for scope in {WHOLE_SITE, category} if belongs else ():
                tallies[analysis.language, scope].add(analysis, story)
        for stem in _leading(analysis):
            spellings[stem][analysis.word_for[stem]] += 1
    words = {stem: counts.most_common(1)[0][0] for stem, counts in spellings.items()}

    rising: dict[str, dict[str, float]] = defaultdict(dict)
    languages: dict[str, str] = {}
    for (language, scope), tally in sorted(today.items(), key=lambda each: each[1].articles):
        for stem, weight in _rising(tally, archive[language, scope].background()).items():
            if as_prefix[stem] <= PREFIX_SHARE * mentions[stem]:
                rising[scope][stem], languages[stem] = weight, language
    findings = Findings()
    for scope, weights in rising.items():
        sizes = size_steps(weights, TRENDING_WORDS).items()
        cloud = [CloudWord(words[stem], size, language=languages[stem]) for stem, size in sizes]
        findings.trends[scope] = alphabetical(cloud)
    for (language, scope), tally in sorted(archive.items(), key=lambda each: -each[1].articles):
        if scope == WHOLE_SITE:
            findings.backgrounds[language] = tally.background()
        else:
            findings.markers.setdefault(language, {})[scope] = _markers(tally, words)
    return findings


def _leading(analysis: Analysis) -> set[str]:
    # Stems are in order of appearance, so the first ones are the lead's.
    return {*analysis.stems[:LEAD_STEMS], *analysis.title_stems}


def _rising(today: Tally, usual: Background) -> dict[str, float]:
    """Words that today's articles lead with, by how much likelier they are today than in the archive."""
    weights = {}
    for stem, leads in today.leads.items():
        if leads > 1 and stem in today.headlines and is_showable(stem):
            uses = today.uses[stem]
            # Not `usual.share`, whose floor would make every word of a rare language seem to rise.
            expected = today.articles * (usual.frequencies.get(stem, 0) + UNSEEN) / (usual.articles or 1)
            rise = max(math.log(uses / expected), 0)
            prominence = leads - 1 + 2 * len(today.headlines[stem])
            weights[stem] = prominence * math.sqrt(leads / uses) * usual.rarity(stem) * (NO_RISE + rise)
    return weights


def _markers(tally: Tally, words: dict[str, str]) -> list[str]:
    """Common words that editors lift into the headline, story after story, whenever an article has them."""
    lifted = {
        stem: len(stories) ** 2 / tally.uses[stem]
        for stem, stories in tally.headlines.items()
        if len(stories) >= max(FEWEST_HEADLINES, HEADLINED_SHARE * tally.uses[stem]) and words[stem].islower()
    }
    return heapq.nlargest(MARKERS_A_CATEGORY, lifted, key=lifted.__getitem__)
