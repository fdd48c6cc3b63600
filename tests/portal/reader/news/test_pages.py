import pytest
from django.utils import timezone

from categorizer.categories import rename_category
from categorizer.current import current_lists
from ingest.models import Article
from ingest.roster import add_source
from profiles.models import Admission
from tests.support.news import FERRY, publish_unrelated
from tests.support.site import publish


@pytest.fixture
def client(client, reader):
    client.force_login(reader)
    return client


def test_publishers_text_stays_text(client):
    markup = '<img src=x onerror="alert(1)">'
    article = publish(f"Title {markup}", f"The council voted on {markup} at its meeting on Monday.")
    Article.objects.update(outlet=markup, url="javascript:alert(1)")
    for path in ("/", f"/articles/{article.pk}/", f"/stories/{article.membership.story_id}/"):
        page = client.get(path, follow=True).text
        assert "Title &lt;img" in page
        assert "<img src=x" not in page
        assert "javascript:" not in page


def test_a_button_works_as_a_plain_form_and_offers_undo(client):
    article = publish(*FERRY)
    page = client.post(f"/articles/{article.pk}/less/", {"next": "/"}, follow=True).text
    assert FERRY[0] not in page
    assert f"/articles/{article.pk}/unless/" in page
    assert FERRY[0] in client.post(f"/articles/{article.pk}/unless/", follow=True).text


def test_a_form_never_sends_the_reader_to_another_site(client):
    reply = client.post(f"/articles/{publish(*FERRY).pk}/save/", {"next": "//elsewhere.example/"})
    assert reply.url == "/"


def test_the_day_has_an_end(client):
    publish(*FERRY)
    page = client.post("/mark-all-read/", follow=True).text
    assert "You are caught up" in page
    assert FERRY[0] not in page


def test_a_category_without_stories_does_not_say_that_they_were_read(client):
    publish(*FERRY, category="business")
    client.post("/mark-all-read/")
    assert "You are caught up" in client.get("/category/business/").text
    assert "Nothing in health" in client.get("/category/health/").text


def test_the_page_looks_again_by_itself_only_until_the_first_news_is_in(client):
    source, _ = add_source("https://gazette.example/feed.xml")
    Article.objects.create(source=source, key="a", published=timezone.now())
    assert "Refresh" in client.get("/").headers
    publish(*FERRY)
    assert "Refresh" not in client.get("/").headers


def test_an_empty_site_sends_editors_to_choose_sources(client, editor):
    assert "Choose sources" not in client.get("/").text
    client.force_login(editor)
    assert "Choose sources" in client.get("/").text


def test_a_broken_page_address_says_so(client):
    reply = client.get("/?after=nonsense")
    assert reply.status_code == 400
    assert "Start again" in reply.text


def test_absurd_ids_and_places_are_not_server_errors(client):
    assert client.post(f"/articles/{'9' * 30}/save/").status_code == 404
    assert client.get("/saved/?after=00010101T000000.0%2B2300_1").status_code == 400


def test_visitors_see_summaries_only_if_allowed_and_never_full_texts(client):
    article = publish(*FERRY)
    client.logout()
    assert client.get("/").status_code == 302
    Admission.objects.create(public_summaries=True)
    assert FERRY[0] in client.get("/").text
    assert client.get(f"/articles/{article.pk}/").status_code == 302


def test_settings_are_checked_and_saved(client, reader):
    form = {"length": "characters", "amount": 5, "time_zone": "Europe/Oslo"}
    assert "from 60 to 3,000" in client.post("/settings/", form).text
    client.post("/settings/", form | {"amount": 200})
    reader.refresh_from_db()
    assert (reader.summary_length, reader.summary_unit, reader.time_zone) == (
        200,
        "characters",
        "Europe/Oslo",
    )
    client.post("/settings/", form | {"length": "short"})
    reader.refresh_from_db()
    assert (reader.summary_length, reader.summary_unit) == (35, "words")


def test_the_front_page_makes_few_queries_however_many_cards(client, django_assert_max_num_queries):
    publish_unrelated(25)
    client.get("/")
    with django_assert_max_num_queries(10):
        assert client.get("/").text.count('<article class="card') == 20


def test_a_bookmark_follows_a_renamed_category(client):
    rename_category(current_lists().ids["sport"], "games")
    assert client.get("/category/sport/").url == "/category/games/"
    assert client.get("/category/nonsense/").status_code == 404
