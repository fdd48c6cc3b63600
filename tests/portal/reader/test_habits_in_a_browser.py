"""What people do without thinking: go back, click twice, leave a tab open."""

import pytest
from playwright.sync_api import expect

from profiles.joining import invite
from profiles.marks import Marks
from profiles.roles import Role
from tests.support.news import COMET, FERRY, publish_unrelated
from tests.support.site import PASSWORD, publish


@pytest.fixture
def reader(reader):
    reader.welcomed, reader.time_zone = True, "UTC"
    reader.save()
    return reader


def test_back_on_the_list_the_story_is_read_and_the_keys_go_on_from_it(browse, reader):
    publish(*FERRY)
    publish(*COMET, hours_ago=1)
    page = browse(reader)
    page.goto("/?order=latest")
    with page.expect_response("**/beacon/"):
        for key in "jo":
            page.keyboard.press(key)
    expect(page.locator(".done")).to_have_text("Read")
    page.keyboard.press("s")
    expect(page.locator(".save")).to_have_text("Saved")
    page.go_back()
    expect(page.locator(".card.read.current .save")).to_have_text("Saved")
    page.keyboard.press("m")
    expect(page.locator(".current .outcome")).to_have_text("Marked as unread.")
    page.keyboard.press("j")
    expect(page.locator(".current")).to_contain_text(COMET[0])


def test_the_keys_go_from_one_open_story_to_the_next_and_back_leads_to_the_list(browse, reader):
    publish(*FERRY)
    publish(*COMET, hours_ago=1)
    page = browse(reader)
    page.goto("/?order=latest")
    page.keyboard.press("j")
    for key, (title, _) in (("o", FERRY), ("j", COMET), ("p", FERRY)):
        page.keyboard.press(key)
        expect(page.locator("h1")).to_have_text(title)
        page.wait_for_load_state()
    page.go_back()
    page.get_by_text("Menu", exact=True).click()
    page.get_by_role("button", name="Keyboard shortcuts").click()
    expect(page.locator("#keys")).to_be_visible()
    expect(page.locator("h1")).to_have_text("Front page")


def test_an_article_marked_unread_stays_so_when_its_page_is_left(browse, reader):
    article, page = publish(*FERRY), browse(reader)
    with page.expect_response("**/beacon/"):
        page.goto(f"/articles/{article.pk}/")
    page.get_by_role("button", name="Read", exact=True).click()
    expect(page.locator(".outcome")).to_have_text("Marked as unread.")
    sent = page.evaluate("""async () => {
        let sent = 0;
        navigator.sendBeacon = () => sent++;
        await new Promise(done => setTimeout(done, 1100));
        dispatchEvent(new Event('pagehide'));
        return sent;
    }""")
    assert (sent, Marks.on(reader, [article.pk]).read) == (0, set())


def test_a_double_click_sends_a_form_once_and_a_lost_session_is_named(browse):
    publish(*FERRY)
    page = browse()
    page.goto(f"/accounts/join/{invite(Role.READER, '')}/")
    for name, typed in {"username": "guest", "password": PASSWORD, "again": PASSWORD}.items():
        page.fill(f"[name={name}]", typed)
    page.evaluate(
        "addEventListener('submit', event => { event.preventDefault(); window.sent += '.' }); sent = ''"
    )
    page.locator("main button").dblclick()
    assert page.evaluate("sent") == "."
    page.evaluate("document.querySelector('main form').submit()")

    page.locator(".save").click()
    expect(page.locator(".save")).to_have_text("Saved")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.locator(".more").click()
    expect(page.locator(".outcome")).to_contain_text("more like this")
    expect(page.locator(".save")).to_have_text("Saved")

    page.context.clear_cookies(name="sessionid")
    page.locator(".save").click()
    expect(page.get_by_role("alert")).to_contain_text("signed out")


def test_without_a_script_a_button_keeps_the_readers_place(browse, reader):
    articles = publish_unrelated(22)
    page = browse(reader, 360, java_script_enabled=False)
    page.goto("/?order=latest")
    for button, said, place in [("Save", "Saved.", 9), ("Less like this", "Undo", 10)]:
        page.locator(".card").nth(9).get_by_role("button", name=button).click()
        expect(page.locator(".notice", has_text=said)).to_be_in_viewport()
        expect(page.get_by_role("link", name=articles[place].title)).to_be_in_viewport()
    # It would put away stories that have not been shown, so it asks first.
    expect(page.get_by_role("button", name="Mark all read")).to_be_hidden()
    page.get_by_text("Mark all read…").click()
    page.get_by_role("button", name="Mark all read").click()
    expect(page.locator(".notice")).to_have_text("Marked 21 stories as read.")
