import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from portal.editions.documents import archive_corpus
from portal.reader.documents import saved
from portal.reader.documents.excerpt import excerpt
from portal.reader.documents.exports import EXPORTS
from portal.reader.documents.models import SavedDocument, SavedSummary
from summarizer import Sentence
from tests.support.browser import assert_well_made
from tests.support.files import pdf, word
from tests.support.site import publish

FLOOD = "The river flooded the old town on Monday. The council opened three shelters in the town."
VIOLINS = "Volunteers carried the museum's violins to safety."
CHOICES = {"method": "lead", "amount": 1, "unit": "sentences"}


@pytest.fixture
def send(client, reader):
    client.force_login(reader)
    return lambda **fields: client.post("/documents/", CHOICES | fields, follow=True)


def test_words_are_counted_in_a_script_without_spaces(send):
    page = send(text="市政府周一宣布新建三条地铁线路。第一条线路将于明年春天开工。").context
    assert 5 < page["words"] < page["sources"][0].words


def test_a_pasted_text_is_summarised_with_its_ratios(send):
    page = send(text=FLOOD).text
    assert "<span>The river flooded the old town on Monday.</span>" in page
    assert "shelters" not in page.partition("document-text")[2]
    assert "46.6%" in page  # 41 of 88 characters


def test_an_address_is_fetched_only_where_the_operator_allows(send, publisher, monkeypatch):
    url = publisher.serve("/flood", FLOOD, "text/plain")
    monkeypatch.delenv("NUTGRAF_FETCH_ALLOW", raising=False)
    assert "private network" in send(text=url).text
    monkeypatch.setenv("NUTGRAF_FETCH_ALLOW", "127.0.0.0/8")
    assert f'href="{url}"' in send(text=url).text


def test_a_refusal_keeps_what_was_typed(send):
    response = send(text=FLOOD, uploads=[SimpleUploadedFile("scan.pdf", pdf([]))])
    assert response.status_code == 400
    assert "scan.pdf: This PDF looks scanned" in response.text
    assert FLOOD in response.text
    assert "Paste a text or an address, or choose a file." in send().text
    assert "at most 100" in send(text=FLOOD, amount=101, unit="percent").text
    assert not SavedSummary.objects.exists()


def test_markup_stays_text(send, client):
    pages = send(text="<script>alert(1)</script> was typed.").text
    pages += (
        client.get(f"/documents/{SavedSummary.objects.get().pk}/1/").text + client.get("/documents/").text
    )
    assert "<script>alert" not in pages


def test_nobody_else_can_see_change_or_delete_it(send, client, admin):
    send(text=FLOOD)
    address = f"/documents/{SavedSummary.objects.get().pk}/"
    client.force_login(admin)
    answers = [client.get(address), client.get(f"{address}1/")]
    answers += [client.post(address, CHOICES), client.post(f"{address}delete/")]
    assert [answer.status_code for answer in answers] == [404] * 4
    assert "river" not in client.get("/documents/").text
    assert EXPORTS["documents"](admin) == []


def test_it_is_exported_and_goes_with_the_account(send, reader):
    send(text=FLOOD)
    [exported] = EXPORTS["documents"](reader)
    assert exported["documents"][0]["text"] == FLOOD
    reader.delete()
    assert not SavedDocument.objects.exists()


def test_the_quota_and_the_rate_are_limited(send, monkeypatch):
    monkeypatch.setattr(saved, "MOST_SAVED", 1)
    answers = [send(text=FLOOD) for _ in range(11)]
    assert [answer.status_code for answer in answers] == [200, *[400] * 9, 429]
    assert "Delete some to make room" in answers[1].text
    assert FLOOD in answers[-1].text


def test_the_archive_in_that_language_is_the_corpus(db):
    publish("Museum saved", f"{FLOOD} {VIOLINS}")
    assert "violin" in archive_corpus("en").postings
    assert len(archive_corpus("de")) == 0


def test_a_long_document_is_shown_a_part_at_a_time():
    text = "\n\n".join(["a" * 20_000] * 2 + ["One. Two. Three."])
    part = excerpt(text, [Sentence(0, "Two.", 40_009, 40_013)], 40_009)
    assert part == ([[(40_004, "One. ", False), (40_009, "Two.", True), (40_013, " Three.", False)]], 0, None)
    assert excerpt(text, [], 0).later == 40_004


def test_uploading_following_a_citation_changing_and_deleting_in_a_browser(browse, reader):
    page = browse(reader, width=360)
    page.goto("/documents/")
    assert_well_made(page)
    files = {"flood.md": f"# Flood\n\n{FLOOD}".encode(), "museum.docx": word("Museum", VIOLINS)}
    page.get_by_label("Files").set_input_files(
        [{"name": name, "mimeType": "application/octet-stream", "buffer": one} for name, one in files.items()]
    )
    page.get_by_label("Method").select_option("lead")
    page.get_by_role("button", name="Summarise").click()
    page.get_by_role("link", name="Source 2: museum.docx").click()
    assert page.locator("mark:target").inner_text() == VIOLINS

    page.get_by_role("link", name="Back to the summary").click()
    page.get_by_label("Length").fill("8")
    page.get_by_label("Focus on").fill("shelters")
    with page.expect_navigation():
        page.get_by_role("button", name="Summarise again").click()
    assert page.locator(".cited span").all_inner_texts() == ["The council opened three shelters in the town."]
    assert_well_made(page)

    page.get_by_text("Delete…").click()
    page.get_by_role("button", name="Delete for good").click()
    page.get_by_text("Nothing yet.").wait_for()
    assert not SavedDocument.objects.exists()
