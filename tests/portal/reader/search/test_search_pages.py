from urllib.parse import urljoin

import pytest
from lxml import html
from playwright.sync_api import expect

from portal.reader.search.exports import saved_searches
from portal.reader.search.saving import MOST_SECTIONS, save_search
from profiles import choosing
from stories.words.survey import survey_words
from summarizer.errors import Refusal
from tests.support.browser import assert_well_made
from tests.support.news import COMET, FERRY, JAGUARS
from tests.support.sagas import BRIDGE, FIRE
from tests.support.site import make_user, publish


@pytest.fixture
def site(client, reader):
    client.force_login(reader)
    return client


def publish_two_stories():
    for saga, category in ((BRIDGE, "world"), (FIRE, "crime")):
        for number, report in enumerate(saga):
            publish(*report, f"Outlet {number}", category)
    survey_words()


def found(site, typed):
    return [card.title for card in site.get("/search/", {"q": typed}).context["page"].cards]


def test_what_is_typed_stays_text(site):
    page = site.get("/search/", {"q": '"><script>\0', "topic": "<b>"})
    assert "Nothing matches" in page.text
    assert "<script>" not in page.text


def test_visitors_cannot_search(client, db):
    assert {client.get(path).status_code for path in ("/search/?q=x", "/trending/", "/sections/1/")} == {302}


@pytest.mark.parametrize("kind", ["word", "category", "source"])
def test_mutes_are_respected(site, reader, kind):
    comet = publish(*COMET, "Sky Notes", "science")
    publish(*FERRY, category="business")
    assert len(found(site, "said")) == 2
    choosing.mute(reader, kind, {"word": "comet", "category": "science", "source": comet.source_id}[kind])
    assert found(site, "said") == [FERRY[0]]


@pytest.mark.parametrize("saved", [False, True])
def test_a_topics_link_narrows_the_results_and_all_widens_them(site, reader, saved):
    for month, (title, text) in enumerate(JAGUARS):
        publish(title, text, hours_ago=720 * month)
    path = save_search(reader, "jaguar").path if saved else "/search/?q=jaguar&order=latest"

    def follow(page, label):
        [address] = html.fromstring(page.text).xpath("//a[@class='chip'][contains(., $it)]/@href", it=label)
        return site.get(urljoin(path, address))

    narrowed = follow(site.get(path), "Amazon rainforest")
    assert (len(narrowed.context["page"].cards), narrowed.context["latest"]) == (2, True)
    assert len(follow(narrowed, "All").context["page"].cards) == 4


def test_a_saved_search_is_a_section_of_its_owner_alone(site, reader):
    path = site.post("/sections/", {"q": " comet  OR ferry "}).url
    publish(*COMET)
    assert COMET[0] in site.get(path).text
    assert site.post("/sections/", {"q": "comet OR ferry", "name": "Sky and sea"}).url == path
    assert "Sky and sea" in site.get("/").text
    assert saved_searches(reader) == [{"name": "Sky and sea", "query": "comet OR ferry"}]

    site.force_login(make_user("other"))
    assert (site.get(path).status_code, site.post(f"{path}remove/").status_code) == (404, 404)
    site.force_login(reader)
    assert site.post(f"{path}remove/").url == "/search/?q=comet+OR+ferry"
    assert saved_searches(reader) == []


def test_sections_need_words_and_are_limited(reader):
    with pytest.raises(Refusal, match="at least one word"):
        save_search(reader, " ?! ")
    for number in range(MOST_SECTIONS):
        save_search(reader, f"topic {number}")
    with pytest.raises(Refusal, match="Remove one"):
        save_search(reader, "one more")


def test_trends_are_shown_for_the_site_and_each_category_without_muted_words(site, reader):
    assert "Nothing is trending" in site.get("/trending/").text
    publish_two_stories()

    def words(path):
        return {each.word for each in site.get(path).context["words"]}

    assert {"Kelmouth", "Dunmarrow"} <= words("/trending/")
    assert words("/trending/crime/") & {"Kelmouth", "Dunmarrow"} == {"Dunmarrow"}
    assert site.get("/trending/nonsense/").status_code == 404
    choosing.mute(reader, "word", "Kelmouth")
    assert "Kelmouth" not in words("/trending/")


def test_trends_leave_out_a_muted_category_and_other_languages(site, reader):
    publish_two_stories()
    choosing.mute(reader, "category", "crime")
    page = site.get("/trending/").text
    assert ("Kelmouth" in page, "Dunmarrow" in page) == (True, False)
    reader.languages = ["de"]
    reader.save()
    assert "Nothing is trending" in site.get("/trending/").text


def test_from_a_trend_to_a_section_on_a_phone(browse, reader):
    publish_two_stories()
    page = browse(reader, width=360)
    page.goto("/trending/")
    assert_well_made(page)
    page.get_by_role("link", name="Kelmouth").first.click()
    expect(page.locator(".card")).to_have_count(1)
    assert_well_made(page)
    page.get_by_role("button", name="Save as a section").click()
    expect(page.locator(".sections [aria-current]")).to_have_text("Kelmouth")
    page.get_by_text("Rename or remove").click()
    assert_well_made(page)
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".notice")).to_contain_text("is removed")
