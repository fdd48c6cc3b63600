import pytest

from portal.editions import actions
from portal.editions.edition import Edition
from portal.editions.shelves import shelf
from summarizer import Refusal
from tests.support.news import FERRY, publish_unrelated
from tests.support.site import publish


def test_history_pages_through_stories_marked_at_one_moment(reader):
    ids = [article.pk for article in publish_unrelated(5)]
    actions.mark_read(reader, ids)
    first = shelf(Edition(reader), "read", size=3)
    second = shelf(Edition(reader), "read", first.cursor, size=3)
    assert sorted(card.lead.id for card in first.cards + second.cards) == ids
    assert second.cursor == ""


def test_a_saved_story_stays_after_it_leaves_the_window(reader):
    article = publish(*FERRY, hours_ago=24 * 30)
    actions.save(reader, article.pk)
    assert [(card.title, card.saved) for card in shelf(Edition(reader), "saved").cards] == [(FERRY[0], True)]
    actions.save(reader, article.pk, on=False)
    assert shelf(Edition(reader), "saved").cards == []


def test_a_made_up_cursor_is_refused(reader):
    with pytest.raises(Refusal):
        shelf(Edition(reader), "read", "yesterday")


def test_a_story_stands_once_at_its_latest_mark(reader):
    first, second = (publish(*FERRY, outlet=outlet) for outlet in ("Courier", "Herald"))
    [other] = publish_unrelated(1)
    for article in (first, other, second):
        actions.save(reader, article.pk)
    one = shelf(Edition(reader), "saved", size=1)
    two = shelf(Edition(reader), "saved", one.cursor, size=1)
    assert [card.title for card in one.cards + two.cards] == [FERRY[0], other.title]
    assert two.cursor == ""


def test_a_cursor_past_every_id_is_harmless(reader):
    assert shelf(Edition(reader), "read", f"00010101T000000.000000Z_{10**30}").cards == []
