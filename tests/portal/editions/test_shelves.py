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
