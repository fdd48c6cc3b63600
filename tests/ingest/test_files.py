import io
import ipaddress
import zipfile
from contextlib import suppress
from textwrap import wrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.files import KINDS, MOST_BYTES, read_file, read_pasted, read_url
from ingest.files import pdf as pdf_reader
from ingest.http import FetchPolicy
from summarizer import Refusal
from tests.support.files import pdf, word

ONE = "The river flooded the old town on Monday after a week of rain, and Mayor Okafor closed both bridges."
TWO = "The council opened three shelters for the families whose homes stand on the lower bank of the river."
PAGE = f"<html><title>Flood</title><body><nav>Home</nav><article><p>{ONE}</p><p>{TWO}</p></article></html>"
LOOPBACK = FetchPolicy(allowed_networks=(ipaddress.ip_network("127.0.0.0/8"),), host_delay=0)


def read(name, content):
    return read_file(name, io.BytesIO(content.encode() if isinstance(content, str) else content))


def zipped(name, content, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", compression) as archive:
        archive.writestr(name, content)
    return file.getvalue()


SAME_TEXT = {
    "lines.txt": ("", lambda: f"{ONE}\n\n{TWO}"),
    "WINDOWS.TXT": ("", lambda: "\ufeff" + "\r\n".join([*wrap(ONE, 40), "", *wrap(TWO, 40), ""])),
    "notes.md": (
        "Flood",
        lambda: f"---\ntags: a\n---\n# Flood\n\n**{ONE}**\n\n```\ncode\n```\n![x](x.png)\n\n- [{TWO}](/two)",
    ),
    "page.html": ("Flood", lambda: PAGE),
    "no ending": ("Flood", lambda: PAGE),
    "report.docx": ("Flood", lambda: word("Flood", ONE, TWO)),
}


@pytest.mark.parametrize("name", SAME_TEXT)
def test_every_type_gives_the_same_paragraphs(name):
    title, content = SAME_TEXT[name]
    assert read(name, content()) == (name, title, f"{ONE}\n\n{TWO}", "")


def test_a_pdfs_sentences_run_on_over_lines_and_pages():
    first = ["Flood report", "An international team of engineers and a well-", "known inter-", "1"]
    second = ["Flood report", "national charity inspected the wall with Mayor", "Okafor.", "2"]
    assert read("report.pdf", pdf(first, second)).text == (
        "An international team of engineers and a well-known international charity "
        "inspected the wall with Mayor Okafor."
    )


def test_a_first_line_is_the_title_and_list_items_keep_their_own_lines():
    text = f"Flood\n{ONE[:62]}\n{ONE[63:]}\n- bridges\n- roads"
    assert read_pasted(text) == ("Pasted text", "Flood", f"{ONE}\n\n- bridges\n\n- roads", "")


def test_control_characters_are_dropped():
    assert read_pasted("Rain\x1b[2J fell\0\ud800.").text == "Rain fell."


REFUSED = {
    "scan.pdf": ("looks scanned", lambda: pdf([], [])),
    "locked.pdf": ("encrypted", lambda: pdf([ONE], password="secret")),
    "cut.pdf": ("damaged", lambda: pdf([ONE])[:200]),
    "long.pdf": ("501 pages", lambda: pdf(*[[]] * 501)),
    "bomb.pdf": ("unpacks to more", lambda: pdf(["a" * 6_000_000])),
    "bomb.docx": ("unpacks to more than 20 MB", lambda: zipped("word/document.xml", bytes(21_000_000))),
    "bzip.docx": ("not a DOCX", lambda: zipped("word/document.xml", "<a/>", zipfile.ZIP_BZIP2)),
    "text.docx": ("not a DOCX", lambda: ONE),
    "photo.png": ("Use text, Markdown, HTML, PDF or DOCX", lambda: b"\x89PNG"),
    "large.txt": ("larger than 10 MB", lambda: bytes(MOST_BYTES + 1)),
    "long.txt": ("longer than 2,000,000 characters", lambda: "a " * 1_000_001),
    "busy.md": ("more than 200,000 line breaks", lambda: "*a" * 200_001),
    "latin.txt": ("Save it with the encoding UTF-8", lambda: "café".encode("cp1252")),
    "wide.txt": ("Save it with the encoding UTF-8", lambda: ONE.encode("utf-16-le")),
    "empty.pdf": ("is empty", lambda: b""),
    "blank.md": ("no text", lambda: " \n"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(name):
    cause, content = REFUSED[name]
    with pytest.raises(Refusal, match=f"^{name}: .*{cause}"):
        read(name, content())


def test_a_slow_pdf_is_given_up(monkeypatch):
    monkeypatch.setattr(pdf_reader, "MOST_SECONDS", -1)
    with pytest.raises(Refusal, match="seconds to read"):
        read("slow.pdf", pdf([ONE]))


@given(st.sampled_from(sorted(KINDS)), st.sampled_from([b"", b"%PDF-1.4\n", b"PK\3\4"]), st.binary())
def test_any_bytes_give_text_or_a_refusal(ending, opening, content):
    with suppress(Refusal):
        assert read(f"file{ending}", opening + content).text.strip()


def test_an_address_is_read_as_what_it_serves(publisher):
    page = publisher.serve("/flood", PAGE)
    assert read_url(page, LOOPBACK) == ("127.0.0.1", "Flood", f"{ONE}\n\n{TWO}", page)
    assert read_url(publisher.serve("/get", pdf([ONE]), "application/octet-stream"), LOOPBACK).text == ONE
    with pytest.raises(Refusal, match="cannot be read"):
        read_url(publisher.serve("/photo", b"\x89PNG", "image/png"), LOOPBACK)


def test_a_private_address_is_not_fetched_by_default(publisher):
    with pytest.raises(Refusal, match="NUTGRAF_FETCH_ALLOW"):
        read_url(publisher.serve("/flood", PAGE), FetchPolicy())
    assert publisher.requests == []
