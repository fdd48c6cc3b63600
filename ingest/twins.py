"""One article that two of a site's feeds link to with different queries, such as `?section=world`."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime

from ingest.addresses import place_and_query
from ingest.entries import Feed
from ingest.identity import SAME_EDITION, Sighting
from ingest.models import Article, Opening, Source

_NAMES_FEED = re.compile(r"(section|category|cat|channel|feed|ref|src|source|from|via)=\D*", re.IGNORECASE)


def feed_wide_parameters(feed: Feed) -> set[str]:
    """Those with the same value in all the feed's links, which therefore tell no entries apart."""
    links = {entry.link for entry in feed.entries if entry.link}
    queries = [place_and_query(link)[1] for link in links if "?" in link]
    return _names(set.intersection(*queries)) if len(queries) == len(links) > 1 else set()


def twin_keys(
    source: Source, new: Mapping[str, Sighting], articles: Sequence[Article], feed_wide: set[str]
) -> dict[str, str]:
    """For each of the unsaved `articles` that another source has stored already, its key to the stored one's.

    Both have one path, headline, day and teaser, and their queries differ only in what names the feed.
    """
    articles = [article for article in articles if article.host and article.title]
    if not articles:
        return {}
    namesakes = (
        Article.objects.alias(opening=Opening("title"))
        .filter(opening__in={article.title[: Opening.LENGTH] for article in articles})
        .filter(published__gte=min(article.published for article in articles) - SAME_EDITION)
        .exclude(listings__source=source)
    )
    stored: defaultdict[tuple[str, str], list[tuple[str, set[str], datetime, str]]] = defaultdict(list)
    for key, url, title, published, text in namesakes.values_list(
        "key", "url", "title", "published", "listings__text"
    ):
        place, query = place_and_query(url)
        stored[place, title].append((key, query, published, text))
    twins: dict[str, str] = {}
    for article in articles:
        place, own_query = place_and_query(article.url)
        own_text = new[article.key].traits.text
        for key, query, published, text in stored[place, article.title]:
            differing = _names({pair for pair in query ^ own_query if not _NAMES_FEED.fullmatch(pair)})
            # An unfamiliar name might be `?town=`, on pages that share a headline. Only the text can tell.
            is_same = differing <= feed_wide and text == own_text if text and own_text else not differing
            is_free = query != own_query and key not in new and key not in twins.values()
            if is_same and is_free and abs(published - article.published) < SAME_EDITION:
                twins.setdefault(article.key, key)
    return twins


def _names(query: set[str]) -> set[str]:
    return {pair.partition("=")[0] for pair in query}
