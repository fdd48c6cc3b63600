from playwright.sync_api import expect

from portal.pipeline.refresh import refresh
from profiles.joining import owner_token
from tests.support.browser import assert_well_made
from tests.support.site import PASSWORD

PATIENCE = 60_000


def test_from_the_owners_link_to_the_front_page_on_a_phone(browse):
    page = browse(width=360)
    page.goto(f"/accounts/owner/{owner_token()}/")
    assert_well_made(page)
    for field, typed in {"username": "owner", "password": PASSWORD, "again": PASSWORD}.items():
        page.fill(f"[name={field}]", typed)
    page.get_by_role("button", name="Create my account").click()

    page.get_by_role("button", name="All of sport").click()
    page.get_by_label("The Dead Herald").check()
    assert_well_made(page)
    page.get_by_role("button", name="Add 2 sources").click()
    expect(page.get_by_text("Checking 2 sources")).to_be_visible(timeout=PATIENCE)

    refresh()
    expect(page.get_by_text("2 of 2 articles ready")).to_be_visible(timeout=PATIENCE)
    expect(page.locator(".state")).to_have_text(["Failing", "Working"])
    assert_well_made(page)
    page.get_by_role("link", name="Read the front page").click()
    expect(page.get_by_role("link", name="wins Calder marathon")).to_be_visible(timeout=PATIENCE)
