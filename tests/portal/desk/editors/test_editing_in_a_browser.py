from playwright.sync_api import expect

from categorizer.training import retrain
from tests.support.browser import assert_well_made
from tests.support.categories import VAGUE, VOCABULARY, filed, id_of, made_up
from tests.support.site import publish

OPENING = "The harbour club held its yearly open day on Saturday, and several hundred neighbours came along."
REFEREE = "A referee from the island showed the children how a referee keeps order, and why a referee needs a whistle."
LANTERNS = "Paper lanterns were hung along the quay, and the children carried more lanterns down to the water at dusk."
FILLER = "The organisers thanked everybody who had helped to put up the tents and to take them down again afterwards."


def test_an_editor_bans_a_keyword_and_a_readers_summary_changes(browse, editor, reader):
    publish("Open day at the harbour", "\n\n".join([OPENING, LANTERNS, REFEREE, FILLER]), category="sport")
    reader.summary_length, reader.summary_unit = 2, "sentences"
    reader.save()
    front = browse(reader)
    expect(front.locator(".card")).to_contain_text(REFEREE)

    desk = browse(editor)
    desk.goto("/desk/")
    desk.locator("main").get_by_role("link", name="Sport", exact=True).click()
    desk.get_by_label("Find a keyword").fill("referee")
    with desk.expect_navigation():
        desk.keyboard.press("Enter")
    desk.get_by_role("link", name="Examples").click()
    expect(desk.locator(".example")).to_contain_text(REFEREE)
    desk.get_by_role("checkbox", name="referee").check()
    desk.get_by_role("button", name="Ban").click()
    expect(desk.locator("del")).to_have_text(REFEREE)
    promised = desk.locator("ins").inner_text()
    assert_well_made(desk)
    desk.get_by_role("button", name="Save").click()
    expect(desk.locator(".notice")).to_contain_text("Banned “referee” in sport.")

    front.reload()
    expect(front.locator(".card")).to_contain_text(promised)
    expect(front.locator(".card")).not_to_contain_text(REFEREE)

    desk.get_by_role("button", name="Undo").click()
    expect(desk.locator(".notice")).to_contain_text("Undid")
    front.reload()
    expect(front.locator(".card")).to_contain_text(REFEREE)


def test_one_key_files_a_weak_article_and_the_pages_fit_a_phone(browse, editor):
    for name in VOCABULARY:
        publish(*made_up(name, 1), category=name)
    article = publish(*VAGUE)
    page = browse(editor, width=360)
    page.goto("/desk/queue/")
    assert_well_made(page)
    with page.expect_navigation():
        page.keyboard.press("l")
    assert filed(article) == "lifestyle"
    with page.expect_navigation():
        page.keyboard.press("u")
    assert filed(article).endswith("(weak)")

    retrain("en")
    story = article.membership.story_id
    for path in ("", f"categories/{id_of('sport')}/", "accuracy/", f"stories/{story}/", "changes/"):
        page.goto(f"/desk/{path}")
        assert_well_made(page)
