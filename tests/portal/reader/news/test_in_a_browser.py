import pytest
from playwright.sync_api import expect

from profiles.models import Event
from tests.support.browser import assert_well_made
from tests.support.news import COMET, FERRY, publish_sample, publish_unrelated
from tests.support.site import publish

REWRITE = (
    "Gang posing as window cleaners takes Wenlow Crown from National Museum",
    "Burglars disguised as window cleaners needed only six minutes to steal the Wenlow Crown from the "
    "National Museum.\n\nThey reached the second floor on a stolen cherry picker, smashed its display case "
    "and escaped along the canal on electric bicycles. The 900-year-old crown is insured for 30 million "
    "crowns.\n\nDetective Superintendent Mirren Tack said the raid was carefully planned, and police have "
    "recovered a glove from the vehicle. A reward of 250,000 crowns has been offered by the museum.",
)


def attend(page, seconds):
    """Waits for the page's own clock, which a busy machine slows."""
    page.evaluate(
        """ticks => new Promise(done => setInterval(() => --ticks || done(), 500))""", 2 * seconds + 1
    )


def leave(page):
    with page.expect_response("**/beacon/"):
        page.evaluate("dispatchEvent(new Event('pagehide'))")


def eventually(page, check):
    for _ in range(300):
        if found := check():
            return found
        page.wait_for_timeout(100)
    pytest.fail("the beacon never arrived")


@pytest.fixture
def reader(reader):
    reader.welcomed, reader.time_zone = True, "UTC"
    reader.save()
    return reader


def test_dwell_survives_closing_the_tab_and_shows_in_the_profile(browse, reader):
    publish(*FERRY)
    page = browse(reader)
    other_tab = page.context.new_page()
    page.bring_to_front()
    page.get_by_role("link", name=FERRY[0]).click()
    expect(page.locator("mark").first).to_contain_text("Ferry fares to the outer islands")
    attend(page, 3)
    page.close(run_before_unload=True)
    read = eventually(other_tab, Event.objects.filter(kind="read", dwell__gte=3).first)
    other_tab.goto("/profile/")
    expect(other_tab.get_by_role("row", name=FERRY[0])).to_contain_text(f"{round(read.dwell)} s")


def test_time_counts_only_while_the_page_is_visible_and_the_reader_active(browse, reader):
    page = browse(reader)
    page.clock.install()
    page.goto(f"/articles/{publish(*FERRY).pk}/")
    page.evaluate(
        "() => { window.sent = []; navigator.sendBeacon = (_, form) => sent.push(form.get('report')) }"
    )

    def dwell_after(seconds):
        page.clock.run_for(seconds * 1000)
        return page.evaluate("dispatchEvent(new Event('pagehide')), JSON.parse(sent.at(-1)).dwell")

    idle = dwell_after(300)
    assert 40 < idle < 50
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    page.keyboard.press("Shift")
    assert dwell_after(20) == idle
    page.evaluate("delete document.hidden")
    assert dwell_after(10) >= idle + 9


def test_only_a_card_that_was_on_screen_is_a_skip(browse, reader):
    articles = publish_unrelated(12)
    page = browse(reader, width=360)
    page.goto("/?order=latest")
    attend(page, 2)
    leave(page)
    skipped = set(Event.objects.filter(kind="skip").values_list("article", flat=True))
    assert articles[0].pk in skipped
    assert articles[-1].pk not in skipped


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_a_readers_day(browse, reader, width, scheme):
    reader.welcomed = False
    reader.save()
    publish_sample("housing-bill", "fossil", "tennis")
    page = browse(reader, width, color_scheme=scheme)
    assert_well_made(page)
    page.get_by_role("button", name="Skip").click()
    expect(page.locator(".card")).to_have_count(3)

    housing = page.locator(".card", has_text="3 outlets")
    housing.get_by_role("button", name="Save").click()
    expect(housing.get_by_role("button", name="Save")).to_have_attribute("aria-pressed", "true")
    housing.get_by_role("button", name="Less like this").click()
    housing.get_by_role("button", name="Undo").click()
    expect(housing).to_contain_text("Undone")
    housing.get_by_role("link", name="Why?").click()
    assert_well_made(page)

    page.locator("h1 a").click()
    page.get_by_role("button", name="Follow").click()
    expect(page.locator("main")).to_contain_text("You follow this story")
    assert_well_made(page)
    cited = page.locator(".text p").first.evaluate("p => p.firstChild.textContent.trim()")
    page.locator(".text .cite").first.click()
    expect(page.locator(":target")).to_contain_text(cited)
    assert_well_made(page)

    for name in ("Saved", "Following"):
        page.get_by_text("Menu").click()
        page.get_by_label("Your pages").get_by_role("link", name=name).click()
        expect(page.locator(".card")).to_contain_text("3 outlets")
    page.goto("/settings/")
    assert_well_made(page)
    page.goto("/")
    page.get_by_role("button", name="Mark all read").click()
    expect(page.locator(".card")).to_have_count(0)
    expect(page.get_by_role("heading", name="You are caught up")).to_be_visible()
    assert_well_made(page)
    page.goto("/history/")
    expect(page.locator(".card")).to_have_count(3)
    assert_well_made(page)


def test_keyboard_shortcuts(browse, reader):
    publish(*FERRY)
    publish(*COMET, hours_ago=1)
    page = browse(reader)
    page.goto("/?order=latest")
    current = page.locator(".card.current")
    for key, title in [("j", FERRY[0]), ("j", COMET[0]), ("k", FERRY[0])]:
        page.keyboard.press(key)
        expect(current).to_contain_text(title)
    for key, said in [("s", "Saved."), ("m", "Marked as read.")]:
        page.keyboard.press(key)
        expect(current).to_contain_text(said)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("A")
    expect(page.get_by_role("button", name="Mark all read")).to_be_focused()
    page.keyboard.press("o")
    page.wait_for_url("**/articles/*/")
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_reading_paging_and_forms_work_without_javascript(browse, reader):
    publish_unrelated(22)
    page = browse(reader, java_script_enabled=False)
    page.get_by_role("link", name="More stories").click()
    expect(page.locator(".card")).to_have_count(2)
    page.locator(".card h2 a").first.click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_have_text("Saved.")


def test_the_site_can_be_installed(browse, reader):
    page = browse(reader)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    assert all(page.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"])


def test_a_read_story_returns_for_a_development_and_not_for_a_rewrite(browse, reader):
    [first, _] = publish_sample("museum-theft.lantern", "museum-theft.courier")
    page = browse(reader)
    with page.expect_response("**/beacon/"):
        page.locator(".card h2 a").click()

    rewrite = publish(*REWRITE, outlet="The Harbour Ledger", category="crime", hours_ago=30)
    assert rewrite.membership.story_id == first.membership.story_id
    page.goto("/")
    expect(page.get_by_role("heading", name="You are caught up")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)

    publish_sample("museum-theft.wire")
    page.reload()
    expect(page.locator(".card .badge")).to_have_text("Update")
    expect(page.locator(".card .summary")).to_contain_text("arrested")
    expect(page.locator(".card .summary")).not_to_contain_text("six minutes")
