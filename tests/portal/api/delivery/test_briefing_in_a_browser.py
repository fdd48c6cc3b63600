import io

from pypdf import PdfReader

from portal.api.delivery.feeds import renew_key
from tests.support.browser import assert_well_made
from tests.support.news import FERRY, publish_sample
from tests.support.site import publish


def test_a_reader_asks_for_the_briefing_and_prints_it(browse, reader, settings):
    settings.MAIL_CONFIGURED, reader.email = True, "reader@example.org"
    reader.save()
    renew_key(reader)
    publish(*FERRY)
    publish_sample("tidal-lagoon")
    page = browse(reader, width=360)
    page.goto("/briefing/")
    assert_well_made(page)
    [sheet] = PdfReader(io.BytesIO(page.pdf())).pages
    printed = sheet.extract_text()
    assert "harbour" in printed
    assert "Menu" not in printed
    page.get_by_role("link", name="Get it by e-mail").click()
    page.get_by_role("button", name="Send it daily").click()
    page.get_by_role("button", name="Stop the e-mail").wait_for()
    assert_well_made(page)
