import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from ingest.extraction import extract
from ingest.markup import without_code
from portal.cli import main
from tests.support.command import json_lines
from tests.support.feeds import BODY, HEADLINE, PARAGRAPHS, item, page, rss

FURNITURE = """<aside><p>Our other stories this week include a long look at the new bus timetable.</p></aside>
    <p>Read more: <a href="/bridge">Bridge to close for six weeks from the start of June</a></p>
    <p class="image-caption">The ferry leaves the north pier on Monday morning.</p>
    <p hidden>Thank you for signing up, and please look in your inbox.</p>"""


def test_the_article_is_kept_and_the_furniture_is_not():
    found = extract(page(extra=FURNITURE).encode())
    assert (found.title, found.text) == (HEADLINE, BODY)


def test_text_that_is_in_no_paragraph_is_found():
    cell = "<br><br>".join(PARAGRAPHS)
    assert extract(f"<html><body><table><tr><td>{cell}</td></tr></table></body></html>".encode()).text == BODY


def test_lists_and_tables_become_plain_paragraphs():
    extra = "<ul><li>North pier</li><li>South pier</li></ul><table><tr><td>Adult</td><td>£3</td></tr></table>"
    assert extract(page(extra=extra).encode()).text == f"{BODY}\n\nNorth pier\n\nSouth pier\n\nAdult £3"


@pytest.mark.parametrize(
    ("text", "encoding", "content_type"),
    [
        ("Паром снова ходит через гавань после долгого ремонта.", "koi8-r", "text/html; charset=koi8-r"),
        ("Паром снова ходит через гавань после долгого ремонта.", "cp1251", "text/html; charset=utf-8"),
        ("長い修理を終えて、フェリーが再び港を渡るようになりました。", "euc-jp", "text/html"),
        ("Die Fähre fährt wieder über den Hafen, „endlich“.", "utf-8", "text/html; charset=ISO-8859-1"),
        ("Die Fähre fährt wieder über den Hafen, „endlich“.", "cp1252", "text/html; charset=nonsense"),
    ],
)
def test_letters_are_not_garbled(text, encoding, content_type):
    assert text in extract(page(paragraphs=[text] * 3).encode(encoding), "", content_type).text


def test_a_teaser_cut_inside_a_letter_garbles_nothing_else():
    text = "Die Fähre fährt wieder über den Hafen, und die Gäste grüßen fröhlich."
    body = page(paragraphs=[text] * 3, extra="<aside>Mehr CUT</aside>").encode().replace(b"CUT", b"\xc3")
    assert text in extract(body, "", "text/html; charset=utf-8").text


TAGS = st.sampled_from(
    ["<p>", "</p>", "<div>", "</div>", "<a href=x>", "<nav>", "<h1>", "<td>", "</html>", BODY]
)


@given(st.lists(TAGS | st.text(max_size=5)))
def test_any_page_gives_text_that_a_database_can_hold(pieces):
    found = extract("".join(pieces).encode())
    assert b"\0" not in (found.title + found.text).encode()


def test_the_commands_answer_for_each_file_and_fail_if_any_did(tmp_path):
    (tmp_path / "page").write_text(page())
    (tmp_path / "feed").write_text(rss(item("A", "https://a.example/1", pubDate="2026-05-04T09:00:00Z")))
    entry = {"title": "A", "link": "https://a.example/1", "published": "2026-05-04T09:00:00+00:00"}
    for verb, name, record in [
        ("extract", "page", {"title": HEADLINE, "text": BODY}),
        ("feed", "feed", {"entries": [entry]}),
    ]:
        result = CliRunner().invoke(main, [verb, "--json", str(tmp_path / "none"), str(tmp_path / name)])
        failed, answered = json_lines(result.stdout)
        assert (result.exit_code, answered) == (1, record)
        assert "none: No such file" in failed["error"]


@pytest.mark.parametrize(
    "code",
    [
        '<script>write("<p>Not text<!--")</script><style media="all">p {}</style>',
        "<!-- <script> --><!-->",
        '<script src="a.js"/>',
    ],
)
def test_leaving_out_code_takes_no_text_with_it(code):
    whole = f"<p>One</p>{code}<p>Two</p><script></script><!-- end --><script>unclosed".encode()
    kept = code if code.endswith("/>") else ""
    assert without_code(whole).decode() == f"<p>One</p>{kept}<p>Two</p><script>unclosed"
