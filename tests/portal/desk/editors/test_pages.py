import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from categorizer.categories import MOST_CATEGORIES
from portal.desk.editors.queue import keys_for
from portal.desk.models import Change
from profiles.roles import Role
from tests.support.categories import EARNINGS, MATCH, VAGUE, decide, filed, id_of, keywords_of
from tests.support.site import make_user, publish


@pytest.fixture
def desk(client, editor):
    client.force_login(editor)
    return client


def sport(path=""):
    return f"/desk/categories/{id_of('sport')}/{path}"


def save(desk, preview):
    form = {name: preview.context[name] for name in ("proposal", "seen", "next")}
    return desk.post("/desk/keywords/save/", form, follow=True)


def upload(desk, text):
    return desk.post(
        "/desk/keywords/import/", {"file": SimpleUploadedFile("a.csv", text.encode())}, follow=True
    )


def words(desk, query):
    return [row.word for row in desk.get(sport(query)).context["rows"]]


def test_keywords_are_searched_and_sorted_as_real_words(desk, editor):
    decide(editor, keywords_of("sport").add(["zebra"], 100) | keywords_of("crime").add(["zebra"], 99))
    decide(editor, keywords_of("sport").reweight(["coach"], -80) | keywords_of("sport").ban(["cup"]))
    assert words(desk, "")[0] == "zebra"
    assert "zebra" not in words(desk, "?sort=difference")
    assert words(desk, "?sort=word")[:2] == ["Arsenal", "Ashes"]
    assert words(desk, "?q=Refereeing") == words(desk, "?q=efer") == ["referee"]
    assert (words(desk, "?show=negative"), words(desk, "?show=banned")) == (["coach"], ["cup"])


def test_a_keywords_page_shows_a_sentence_and_publishers_text_stays_text(desk):
    publish("<b>Cup</b>", "The stagecoach left. Then <i>two</i> coaches met the referee at the stadium.")
    page = desk.get(sport("keyword/?stem=coach")).text
    assert "Then &lt;i&gt;two&lt;/i&gt; <mark>coaches</mark> met" in page
    assert "<b>Cup" not in page


def test_approving_needs_no_preview(desk):
    page = desk.post(sport("propose/"), {"action": "approve", "stem": ["coach", "cup"]}, follow=True)
    assert "Approved “coach” and “cup” in sport." in page.text


def test_a_colleagues_change_during_the_preview_is_not_overwritten(desk):
    preview = desk.post(sport("propose/"), {"action": "ban", "stem": "coach", "seen": 0})
    decide(make_user("colleague", Role.EDITOR), keywords_of("sport").reweight(["coach"], 5))
    assert "colleague changed this after you opened the page" in save(desk, preview).text
    assert keywords_of("sport").weights["coach"] == 5


def test_an_import_is_previewed_saved_whole_and_names_whom_it_overrules(desk):
    exported = desk.get("/desk/keywords/export/").content.decode()
    assert "changes nothing" in upload(desk, exported).text
    decide(make_user("colleague", Role.EDITOR), keywords_of("sport").ban(["coach"]))
    edited = exported.replace("sport,en,coach,60", "sport,en,coach,15")
    assert "Nothing was imported. Row" in upload(desk, edited + "sport,en,cup,heavy").text
    preview = upload(desk, edited + "crime,en,heist,70")
    assert "banned by colleague" in preview.text
    assert Change.objects.count() == 1
    save(desk, preview)
    assert (keywords_of("sport").weights["coach"], keywords_of("crime").weights["heist"]) == (15, 70)


@pytest.mark.parametrize(
    ("path", "form", "message"),
    [
        ("propose/", {"action": "ban"}, "Tick the keywords"),
        ("propose/", {"stem": "cup"}, "Choose what to do"),
        ("propose/", {"action": "reweight", "stem": "cup", "weight": "1e3"}, "whole number"),
        ("propose/", {"action": "move", "stem": "cup"}, "Choose another category"),
        ("propose/", {"action": "move", "stem": "cup", "to": 10**17}, "no longer exists"),
        ("propose/", {"action": "add", "words": "the", "weight": 5}, "cannot be a keyword"),
        ("propose/", {"action": "ban", "stem": "a\0b"}, "A keyword is a word"),
        ("rename/", {"name": "Health"}, "already a category"),
        ("merge/", {}, "Choose a category"),
        ("/desk/keywords/save/", {"proposal": "[1"}, "could not be read"),
        ("/desk/keywords/import/", {}, "Choose a CSV file"),
        ("/desk/stories/merge/", {}, "at least two"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(desk, path, form, message):
    assert message in desk.post(path if path.startswith("/") else sport(path), form, follow=True).text
    assert not Change.objects.exists()


def test_a_merged_categorys_page_leads_to_the_one_that_took_it_in(desk):
    address = sport()
    page = desk.post(f"{address}merge/", {"into": id_of("health"), "next": address}, follow=True)
    assert page.context["keywords"].name == "health"


def test_the_queue_skips_and_reaches_any_article_by_its_headline(desk):
    older, newer, sure = publish(*VAGUE), publish("Dull", "Nobody came along."), publish(*MATCH)
    foreign = publish("Ruhig", "Es war ein stiller Tag, und niemand ist an dem Haus vorbei gekommen.")
    assert desk.get("/desk/queue/").context["article"] == foreign
    assert desk.get("/desk/queue/?language=en").context["article"] == newer
    assert desk.get(f"/desk/queue/?after={newer.pk}").context["article"] == older
    assert "That was the last one" in desk.get(f"/desk/queue/?after={older.pk}").text
    assert [each.pk for each in desk.get("/desk/queue/?q=UNITED").context["listed"]] == [sure.pk]
    desk.post(f"/desk/queue/{sure.pk}/", {"category": id_of("crime")})
    assert filed(sure) == "crime"


def test_every_category_has_a_key_of_its_own():
    assert (
        len(set(keys_for(f"тема {'я' * n}" for n in range(MOST_CATEGORIES)).values()) - {"u"})
        == MOST_CATEGORIES
    )


def test_a_storys_page_offers_those_like_it(desk):
    match, _ = publish(*MATCH), publish(*EARNINGS)
    alike = publish(
        "Bus firm grows", "A coach and a stadium were bought by a firm that also sells boats, hats and jam."
    )
    candidates = desk.get(f"/desk/stories/{match.membership.story_id}/").context["candidates"]
    assert [each.id for each in candidates] == [alike.membership.story_id]
    assert [each.reports[0].title for each in desk.get("/desk/stories/?q=dividend").context["page"]] == [
        EARNINGS[0]
    ]
