"""A reader's own lists, over the whole archive: saved, followed and read stories."""

from datetime import UTC, datetime

from django.db.models import Exists, OuterRef, Q

from portal.editions.cursor import LOST_PLACE
from portal.editions.edition import Edition
from portal.editions.front_page import CARDS_A_PAGE, CardPage
from profiles.marks import Kind, marked
from stories.models import Membership
from summarizer.errors import Refusal

STORY = "article__membership__story"


def shelf(edition: Edition, kind: Kind, cursor: str = "", size: int = CARDS_A_PAGE) -> CardPage:
    """The stories that carry that mark, the most recently marked first."""
    if edition.user is None:
        return CardPage([], "")
    marks, when = marked(edition.user, kind), f"{kind}_at"
    # A story stands where its latest mark does, so that it is on one page only.
    later = Q(**{f"{when}__gt": OuterRef(when)}) | Q(**{when: OuterRef(when), "pk__gt": OuterRef("pk")})
    mates = Membership.objects.filter(story=OuterRef(OuterRef(STORY))).values("article")
    latest = marks.filter(~Exists(marks.filter(later, article__in=mates)))
    if cursor:
        moment, mark = _decode(cursor)
        latest = latest.filter(Q(**{f"{when}__lt": moment}) | Q(**{when: moment, "pk__lt": mark}))
    rows = list(latest.order_by(f"-{when}", "-pk").values_list(STORY, when, "pk")[: size + 1])
    stories = edition.stories(story for story, _, _ in rows[:size] if story)
    following = f"{rows[size - 1][1]:%Y%m%dT%H%M%S.%fZ}_{rows[size - 1][2]}" if len(rows) > size else ""
    return CardPage(edition.cards(stories, updates=kind != "saved"), following)


def _decode(cursor: str) -> tuple[datetime, int]:
    try:
        moment, mark = cursor.split("_")
        return datetime.strptime(moment, "%Y%m%dT%H%M%S.%fZ").replace(tzinfo=UTC), int(mark)
    except ValueError:
        raise Refusal(LOST_PLACE) from None
