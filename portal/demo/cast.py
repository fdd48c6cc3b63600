"""The demo's four accounts, and what its two readers have done."""

from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from portal.demo.sample import sample_article
from profiles.accounts import create_account
from profiles.choosing import welcome
from profiles.lessons import Signal
from profiles.marks import set_marks
from profiles.reading import record
from profiles.roles import Role

SHOWN_ARTICLE = "tidal-lagoon.courier"
SECONDS_A_WORD = 0.3


class Part(NamedTuple):
    name: str
    role: Role
    title: str
    about: str
    first_page: str = "/"
    liked: tuple[str, ...] = ()
    """Read to the end, and then marked "more like this"."""
    read: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()


NATURE = ("curlews.observer", "eel-tracking.courier", "river-sewage.courier", "forest-fire.lens")
MONEY = ("pension-funds.ledger", "airline-profit.ledger", "shipyard-order.ledger", "grocer-takeover.ledger")

READERS = (
    Part(
        "nature-reader",
        Role.READER,
        "The nature reader",
        "Reads about rivers, birds and forests, and scrolls past the business pages.",
        liked=NATURE,
        read=("bumblebees.lens", "museum-theft.lantern"),
        passed_over=MONEY,
    ),
    Part(
        "money-reader",
        Role.READER,
        "The money reader",
        "Reads about companies, shares and pensions, and scrolls past the wildlife.",
        liked=MONEY,
        read=("photonic-chip.lens", "marathon.courier"),
        passed_over=NATURE,
    ),
)
STAFF = (
    Part("editor", Role.EDITOR, "The editor", "Keeps the categories’ keywords and the sources.", "/desk/"),
    Part("admin", Role.ADMIN, "The admin", "Tunes the summaries and runs experiments.", "/desk/weights/"),
)
CAST = {part.name: part for part in READERS + STAFF}


def create_cast(article_ids: Mapping[str, int]) -> None:
    """The accounts have no passwords: the demo's own page is the only way into them."""
    now = timezone.now()
    for part in CAST.values():
        user = create_account(part.name, None, part.role)
        welcome(user)
        for name in part.liked + part.read:
            article, ids = sample_article(name), [article_ids[name]]
            when = now - timedelta(hours=article.hours_ago / 2)
            record(user, ids, Signal.READ, len(article.text.split()) * SECONDS_A_WORD, 100, when)
            set_marks(user, ids, "read")
            if name in part.liked:
                record(user, ids, Signal.MORE, time=when)
        record(user, [article_ids[name] for name in part.passed_over], Signal.SKIP)
