from playwright.sync_api import expect

from categorizer.classifier import Verdict
from categorizer.starter import starter_classifier
from categorizer.training import retrain
from portal.demo.sample import sample_articles
from summarizer import Brief, summarize_coverage
from summarizer.analysis import analyse
from summarizer.coverage import Coverage
from tests.support.browser import assert_well_made
from tests.support.categories import VAGUE, VOCABULARY, filed, id_of, keywords_of, made_up
from tests.support.site import publish


def a_keyword_that_holds_a_sentence_in():
    """An article, a stem, and the sentence that its summary has only thanks to that stem's k3.

    Searched for, so that tuning the summariser does not break this test while k3 still matters.
    """
    for article in sample_articles():
        analysis = analyse(article.text, article.title)
        coverage = Coverage([analysis])
        weights = starter_classifier("en").category_weights(Verdict(article.category, weak=False))
        before = summarize_coverage(coverage, Brief(category=weights)).sentences
        for stem in (stem for stem in analysis.counts if weights.get(stem, 0) > 0):
            after = summarize_coverage(coverage, Brief(category={**weights, stem: 0})).sentences
            if lost := [sentence.text for sentence in before if sentence not in after]:
                return article, stem, lost[0]
    raise AssertionError("No category keyword affects any summary of the sample edition.")


def test_an_editor_bans_a_keyword_and_a_readers_summary_changes(browse, editor, reader):
    article, stem, sentence = a_keyword_that_holds_a_sentence_in()
    publish(article.title, article.text, category=article.category)
    word = keywords_of(article.category).row(stem).word
    front = browse(reader)
    expect(front.locator(".card")).to_contain_text(sentence)

    desk = browse(editor)
    desk.goto("/desk/")
    desk.locator("main").get_by_role("link", name=article.category.capitalize(), exact=True).click()
    desk.get_by_label("Find a keyword").fill(word)
    with desk.expect_navigation():
        desk.keyboard.press("Enter")
    tick = desk.get_by_role("checkbox", name=word, exact=True)
    desk.get_by_role("row").filter(has=tick).get_by_role("link", name="Examples").click()
    expect(desk.locator(".example")).to_contain_text(article.title)
    tick.check()
    desk.get_by_role("button", name="Ban").click()
    expect(desk.locator("del").first).to_have_text(sentence)
    promised = desk.locator(".rewrite p").last.inner_text()
    assert_well_made(desk)
    desk.get_by_role("button", name="Save").click()
    expect(desk.locator(".notice")).to_contain_text(f"Banned “{word}” in {article.category}.")

    front.reload()
    expect(front.locator(".card")).to_contain_text(promised)
    expect(front.locator(".card")).not_to_contain_text(sentence)

    desk.get_by_role("button", name="Undo").click()
    expect(desk.locator(".notice")).to_contain_text("Undid")
    front.reload()
    expect(front.locator(".card")).to_contain_text(sentence)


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
