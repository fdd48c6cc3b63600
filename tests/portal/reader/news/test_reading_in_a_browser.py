from playwright.sync_api import expect

from profiles.models import Event
from tests.support.browser import assert_well_made
from tests.support.site import publish


def test_time_on_an_article_is_recorded(browse, reader):
    publish("Ferry fares rise", "Ferry fares will rise in May. The harbour board blamed the price of fuel.")
    page = browse(reader)
    assert_well_made(page)
    with page.expect_response("**/beacon/"):
        page.get_by_role("link", name="Ferry fares rise").click()
    expect(page.locator("mark").first).to_have_text("Ferry fares will rise in May.")
    assert_well_made(page)
    assert Event.objects.get(kind="read").dwell > 0
