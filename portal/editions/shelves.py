"""A reader's own lists, over the whole archive: saved, followed and read stories."""

from datetime import UTC, datetime

from ingest.sql import LARGEST_ID, moment, rows
from portal.editions.cursor import LOST_PLACE
from portal.editions.edition import Edition
from portal.editions.front_page import CARDS_A_PAGE, CardPage
from profiles.marks import Kind
from summarizer.errors import Refusal

# A story stands where its latest mark does, so that it is on one page only.
# CROSS JOIN makes SQLite start from the story's few articles, and not from the reader's many marks.
LATEST_MARKS = """
    SELECT member.story_id, mark.{when}, mark.id
    FROM profiles_mark AS mark JOIN stories_membership AS member USING (article_id)
    WHERE mark.user_id = %s AND mark.{when} IS NOT NULL AND (mark.{when}, mark.id) < (%s, %s) AND NOT EXISTS (
        SELECT 1 FROM stories_membership AS mate CROSS JOIN profiles_mark AS later
        WHERE mate.story_id = member.story_id AND later.user_id = mark.user_id
        AND later.article_id = mate.article_id AND (later.{when}, later.id) > (mark.{when}, mark.id)
    )
    ORDER BY mark.{when} DESC, mark.id DESC LIMIT %s
"""
TIME = "%Y%m%dT%H%M%S.%fZ"
TOP = datetime.max.replace(tzinfo=UTC), 0


def shelf(edition: Edition, kind: Kind, cursor: str = "", size: int = CARDS_A_PAGE) -> CardPage:
    """The stories that carry that mark, the most recently marked first."""
    if edition.user is None:
        return CardPage([], "")
    time, mark = _decode(cursor) if cursor else TOP
    found = rows(LATEST_MARKS.format(when=f"{kind}_at"), [edition.user.pk, moment(time), mark, size + 1])
    stories = edition.stories(story for story, _, _ in found[:size])
    following = f"{found[size - 1][1]:{TIME}}_{found[size - 1][2]}" if len(found) > size else ""
    return CardPage(edition.cards(stories, updates=kind != "saved"), following)


def _decode(cursor: str) -> tuple[datetime, int]:
    try:
        time, mark = cursor.split("_")
        return datetime.strptime(time, TIME).replace(tzinfo=UTC), min(abs(int(mark)), LARGEST_ID)
    except ValueError:
        raise Refusal(LOST_PLACE) from None
