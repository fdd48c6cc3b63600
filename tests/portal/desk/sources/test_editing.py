import pytest
from django.test import Client

from categorizer.current import current_lists
from ingest.models import Article, Source
from portal.desk.changes import latest_change
from portal.pipeline.refresh import refresh
from portal.pipeline.subscriptions import category_names


@pytest.fixture
def source(desk, publisher, feed):
    """Added by its site's address, so that the feed has since been discovered."""
    link = f'<html><head><link rel="alternate" type="application/rss+xml" href="{feed}"></html>'
    desk.post(
        "/desk/sources/add/", {"from": "address", "url": publisher.serve("/", link), "category": "sport"}
    )
    refresh()
    return Source.objects.get(url=feed)


def undo(desk):
    return desk.post(f"/desk/changes/{latest_change()}/undo/", follow=True)


def edit(desk, source, **changes):
    shown = {"title": source.title, "label": current_lists().id_of("sport"), "url": source.url}
    shown["outlet"] = source.outlet
    remembered = {f"initial-{name}": value for name, value in shown.items()}
    return desk.post(f"/desk/sources/{source.pk}/", shown | remembered | changes, follow=True)


def test_a_paused_source_is_left_alone_until_that_is_undone(desk, source, publisher):
    desk.post(f"/desk/sources/{source.pk}/pause/")
    publisher.requests.clear()
    refresh(force=True)
    assert publisher.requests == []
    assert "Paused the source “The Test Gazette”" in desk.get("/desk/changes/").text
    undo(desk)
    refresh(force=True)
    assert publisher.requests


def test_cards_follow_an_outlets_new_name_until_that_is_undone(desk, source):
    assert ">The Test Gazette</a>" in desk.get("/").text
    edit(desk, source, outlet="Gazette & Post")
    refresh(force=True)
    page = desk.get("/").text
    assert ">Gazette &amp; Post</a>" in page
    assert "The Test Gazette" not in page
    undo(desk)
    assert "Gazette &amp; Post" not in desk.get("/").text


def test_an_outlet_cannot_be_left_without_a_name(desk, source):
    assert "Cards need a name" in edit(desk, source, outlet=" ").text
    assert Source.objects.get().outlet == "The Test Gazette"


def test_an_address_that_is_a_source_already_is_named(desk, source):
    answer = desk.post("/desk/sources/add/", {"from": "address", "url": source.url}, follow=True)
    assert "That is already a source, “The Test Gazette”." in answer.text


def test_a_source_with_articles_is_removed_only_beside_a_warning(desk, source):
    assert "/remove/" not in desk.get("/desk/sources/").text
    assert "Its articles are deleted" in desk.get(f"/desk/sources/{source.pk}/").text


def test_undoing_a_removal_brings_back_everything_and_doubles_nothing(desk, source):
    articles = set(Article.objects.values_list("pk", flat=True))
    for _ in range(2):
        desk.post(f"/desk/sources/{source.pk}/remove/")
        assert not Source.objects.exists()
        undo(desk)
        back = Source.objects.get()
        assert (back.pk, back.url, back.title, back.paused) == (source.pk, source.url, source.title, False)
        refresh()
    assert category_names() == {source.pk: "sport"}
    assert set(source.listings.values_list("article", flat=True)) == articles
    assert Article.objects.count() == len(articles) == 2


def test_an_addition_can_be_undone_after_its_check_and_redone(desk, source):
    undo(desk)
    assert not Source.objects.exists()
    undo(desk)
    refresh()
    assert Source.objects.get().url == source.url


def test_a_whole_catalogue_is_one_change(desk):
    desk.post("/desk/sources/add/", {"from": "everything"})
    before = set(Source.objects.values_list("title", "url", "home_page"))
    undo(desk)
    assert not Source.objects.exists()
    undo(desk)
    assert set(Source.objects.values_list("title", "url", "home_page")) == before


def test_a_removal_stays_once_the_address_is_added_again(desk, source):
    desk.post(f"/desk/sources/{source.pk}/remove/")
    removal = latest_change()
    desk.post("/desk/sources/add/", {"from": "address", "url": source.added_url})
    assert "added again" in desk.post(f"/desk/changes/{removal}/undo/", follow=True).text
    assert Source.objects.count() == 1


def test_name_label_and_address_change_together_and_undo_together(desk, source, publisher):
    health = current_lists().id_of("health")
    assert "not a web address" in edit(desk, source, title="Lost", url="nowhere").text
    edit(desk, source, title="Renamed", label=health, url=f"{publisher.url}/secret.xml")
    assert Source.objects.filter(title="Renamed", url__endswith="secret.xml", label__category=health).exists()
    assert "secret" not in desk.get("/desk/changes/").text
    undo(desk)
    assert Source.objects.filter(title=source.title, url=source.url, label__category__name="sport").exists()


def test_saving_keeps_what_a_check_found_meanwhile(desk, source):
    Source.objects.update(url="https://moved.example/feed")
    edit(desk, source, title="Renamed")
    assert Source.objects.filter(title="Renamed", url="https://moved.example/feed").exists()


def test_two_editors_do_not_overwrite_each_other(desk, source, admin):
    seen, colleague = latest_change(), Client()
    colleague.force_login(admin)
    edit(colleague, source, title="Theirs", seen=seen)
    assert "admin changed this" in edit(desk, source, title="Mine", seen=seen).text
    assert Source.objects.get().title == "Theirs"
