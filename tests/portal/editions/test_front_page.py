from portal.editions import actions
from portal.editions.edition import Edition
from portal.editions.front_page import Section, front_page
from profiles.lessons import Signal
from tests.support.news import CHEESE, COMET, FERRY, publish_unrelated
from tests.support.site import make_user, publish


def titles(user, section=None):
    return [card.title for card in front_page(Edition(user), section).cards]


def test_paging_neither_repeats_nor_drops_a_story_while_the_order_changes(reader):
    articles = publish_unrelated(11)
    shown, cursor = [], ""
    while True:
        page = front_page(Edition(reader), cursor=cursor, size=3)
        shown += [card.lead.id for card in page.cards]
        actions.read(reader, page.cards[0].lead.id, dwell=60)
        actions.judge(reader, articles[-len(shown)].pk, Signal.MORE)
        if not (cursor := page.cursor):
            break
    assert sorted(shown) == [article.pk for article in articles]


def test_latest_is_in_time_order(reader):
    publish(*FERRY, hours_ago=2)
    publish(*COMET, hours_ago=1)
    cheese = publish(*CHEESE, hours_ago=3)
    actions.judge(reader, cheese.pk, Signal.MORE)
    assert titles(reader, Section(latest=True)) == [COMET[0], FERRY[0], CHEESE[0]]


def test_a_category_page_has_its_own_stories_only(reader):
    publish(*FERRY, category="business")
    publish(*COMET, category="science")
    assert titles(reader, Section("science")) == [COMET[0]]


def test_a_read_story_leaves_that_readers_page_only(reader):
    actions.mark_read(reader, [publish(*FERRY).pk])
    assert titles(reader) == []
    assert titles(reader, Section(with_read=True)) == [FERRY[0]]
    assert titles(make_user("other")) == [FERRY[0]]


def test_the_window_takes_in_new_stories_and_leaves_out_old_ones(reader):
    publish(*FERRY)
    assert titles(reader) == [FERRY[0]]
    publish(*COMET)
    publish(*CHEESE, hours_ago=24 * 30)
    assert set(titles(reader)) == {FERRY[0], COMET[0]}


def test_a_reader_gets_only_their_languages(reader):
    publish(*FERRY)
    publish(
        "Neue Brücke", "Die Stadt hat am Montag eine neue Brücke über den Fluss für den Verkehr geöffnet."
    )
    reader.languages = ["de"]
    assert titles(reader) == ["Neue Brücke"]


def test_mark_all_read_spares_what_arrived_after_the_page(reader):
    seen = publish(*FERRY)
    publish(*COMET)
    assert actions.mark_section_read(reader, Section(), up_to=seen.pk) == 1
    assert titles(reader) == [COMET[0]]


def test_the_summary_has_the_readers_length(reader):
    publish(*FERRY)
    [longer] = front_page(Edition(reader)).cards
    reader.summary_length, reader.summary_unit = 120, "characters"
    [shorter] = front_page(Edition(reader)).cards
    assert 0 < len(shorter.summary) <= 120 < len(longer.summary)
