from profiles.lessons import Signal
from profiles.reading import record
from tests.support.browser import assert_well_made
from tests.support.site import make_user
from tests.support.topics import publish_on


def test_a_reader_sees_and_corrects_their_profile_on_a_phone(browse):
    reader, article = make_user("reader"), publish_on("volcano")
    record(reader, [article.pk], Signal.MORE)
    page = browse(reader, 360, color_scheme="dark")
    page.goto("/profile/")
    page.locator("summary", has_text="volcano").click()
    assert page.get_by_role("link", name=article.title).is_visible()
    assert_well_made(page)
    page.get_by_label("Remove volcano").click()
    page.get_by_label("Allow volcano again").wait_for()

    page.get_by_role("link", name="Mutes").click()
    page.get_by_label("A category").select_option("science")
    page.get_by_label("Preview muting this category").click()
    page.get_by_role("button", name="Mute for a week").click()
    page.get_by_label("Unmute science").wait_for()
    assert_well_made(page)

    page.get_by_role("link", name="Your data").click()
    page.get_by_text("Reset…").click()
    assert_well_made(page)
    page.get_by_role("button", name="Reset my profile").click()
    page.get_by_text("does not know your interests yet").wait_for()
