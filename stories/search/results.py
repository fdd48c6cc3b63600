"""From matching articles to an order of stories."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from stories.search.index import Match, latest_languages, latest_matches
from stories.search.query import Query
from stories.words.findings import Findings

MATCHES_AT_ONCE = 120
SECONDS_A_DOUBLING = 12 * 3600
"""A story with twice as many matching articles ranks as if it were this much newer."""


class Found(NamedTuple):
    story: int
    article: int
    """Its first article that matches."""


class Archive(NamedTuple):
    newest: int
    """The id of the last article to arrive."""
    languages: list[str]
    """The commonest first."""


def archive_now(findings: Findings) -> Archive:
    """The latest articles may be in a language that the last survey did not meet."""
    latest = latest_languages(100)
    recent = (language for language, _ in Counter(language for _, language in latest).most_common())
    languages = list(dict.fromkeys([*findings.backgrounds, *recent, "en"]))
    return Archive(latest[0][0] if latest else 0, languages)


def found_stories(
    query: Query, up_to: int, muted_sources: Container[int] = (), latest: bool = False
) -> Iterator[Found]:
    """Each story once. Unless `latest`, those with the words in a headline or an opening come first."""
    if not query.required:
        return
    seen: set[int] = set()
    for asked in [query] if latest else [query.prominent(), query]:
        for matches in _stretches(asked, up_to):
            stories = defaultdict(list)
            for match in sorted(matches, key=lambda match: (match.published, match.article)):
                if match.source not in muted_sources and match.story not in seen:
                    stories[match.story].append(match)
            seen.update(stories)
            for best in sorted(stories.values(), key=lambda each: _rank(each, latest), reverse=True):
                yield Found(best[0].story, best[0].article)


def _stretches(query: Query, up_to: int) -> Iterator[list[Match]]:
    """Ever further back. Each is larger than the last, so that a late page needs few of them."""
    count = MATCHES_AT_ONCE
    while matches := latest_matches(query, up_to, count):
        yield matches
        if len(matches) < count:
            return
        up_to, count = min(match.article for match in matches) - 1, 2 * count


def _rank(matches: list[Match], latest: bool) -> float:
    return matches[-1].published + (0 if latest else SECONDS_A_DOUBLING * math.log2(len(matches)))
