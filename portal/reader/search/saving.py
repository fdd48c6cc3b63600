"""Keeping a search as one's own section."""

from portal.reader.search.models import LONGEST_NAME, SavedSearch
from profiles.models import User
from stories.search.query import LONGEST_QUERY, parse_query
from summarizer.errors import Refusal

MOST_SECTIONS = 20


def tidied(typed: str) -> str:
    return " ".join(typed[:LONGEST_QUERY].replace("\0", " ").split())


def save_search(user: User, typed: str, name: str = "") -> SavedSearch:
    """Saving the same search again renames its section."""
    query = tidied(typed)
    if not parse_query(query, ["en"]).required:
        raise Refusal("A section needs at least one word to search for.")
    if user.saved_searches.exclude(query=query).count() >= MOST_SECTIONS:
        raise Refusal(f"You can keep {MOST_SECTIONS} sections. Remove one first.")
    shown = (tidied(name) or query)[:LONGEST_NAME]
    return user.saved_searches.update_or_create(query=query, defaults={"name": shown})[0]
