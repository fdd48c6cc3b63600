import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from categorizer.categories import add_category
from categorizer.current import current_lists
from categorizer.decisions import Decision, Keyword, Ruling
from categorizer.keyword_list import KeywordList
from categorizer.spreadsheet import LARGEST_FILE, export_csv, read_csv
from summarizer.errors import Refusal
from tests.support.categories import id_of, keywords_of

pytestmark = pytest.mark.django_db
HEADER = "category,language,keyword,weight,decision,learned\n"


def read(text, **options):
    proposal = read_csv(text.encode(), current_lists(), "en", **options)
    return {keyword.stem: decision and decision[:2] for keyword, decision in proposal.items()}


def exported_with(proposal, name="sport"):
    return export_csv([KeywordList(current_lists().supposing(proposal), id_of(name), "en")])


def test_an_export_changes_nothing_here_and_carries_its_decisions_elsewhere():
    sport = keywords_of("sport")
    proposal = sport.ban(["coach"]) | sport.add(["pelotón", "4x4"], -35) | sport.approve(["match"])
    data = exported_with(proposal)
    assert read_csv(data, current_lists().supposing(proposal), "en") == {}
    assert read_csv(data, current_lists(), "en") == proposal


@pytest.mark.parametrize("word", ["=cmd", "+cmd", "-cmd", "@cmd", "1e5", "007", "mar5", "true", "ab;=cd"])
def test_no_cell_becomes_a_formula_a_number_or_a_date(word):
    category = add_category("1st; =league")
    proposal = {Keyword(category, "en", "stem"): Decision(Ruling.ADDED, 30, word)}
    data = exported_with(proposal, "1st; =league")
    [_, row] = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert row[:3] == ["'1st; =league", "en", f"'{word}"]
    assert read_csv(data, current_lists().supposing(proposal), "en") == {}


@pytest.mark.parametrize(
    "text",
    [
        "category,keyword,weight\nsport,goal,-35\n",
        "category,keyword,weight\nsport,goal,-3.5E+01\n",
        "category;keyword;weight\nsport;goal;-3,500000e+01\n",
        "\ufeffsep=;\r\nCategory;Keyword;Weight\r\nSport;Goal;-35,00\r\n;;\r\n",
        "Our keywords\n\n\tWEIGHT\tkeyword\tnotes\tcategory\n\t−35\t goals \tsee me\tsport",
        '"category", "keyword", "weight"\r"sport", "goal", "-35.0"\r',
    ],
)
def test_a_file_as_spreadsheets_save_it(text):
    assert read(text) == {"goal": ("reweighted", -35)}


def test_only_edited_rows_count_even_after_retraining_has_moved_on():
    rows = "sport,en,goal,41,,41\nsport,en,tiny,3,,3\n"
    rows += "sport,en,coach,90,,41\nsport,en,cup,41,Ban,41\nsport,,peloton,,,"
    edited = {"coach": ("reweighted", 90), "cup": ("banned", 0), "peloton": ("added", 60)}
    assert read(HEADER + rows) == edited
    assert read(HEADER + rows, adopt_learned=True) == edited | {"goal": ("reweighted", 41)}


def test_reset_lifts_a_decision():
    lists = current_lists().supposing(keywords_of("sport").ban(["coach"]))
    assert list(read_csv(f"{HEADER}sport,en,coach,0,reset,60".encode(), lists, "en").values()) == [None]
    with pytest.raises(Refusal, match="A banned keyword has no weight"):
        read_csv(f"{HEADER}sport,en,coach,35,banned,60".encode(), lists, "en")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("spurt,en,cup,5", "There is no category “spurt”"),
        ("sport,English,cup,5", "not a language code"),
        ("sport,en,cup,3.5", "not a whole number"),
        ("sport,en,cup,1.000", "not a whole number"),
        ("sport,en,cup,3.55E+01", "not a whole number"),
        ("sport,en,cup,9E+99", "from 1 to 100"),
        ("sport,en,cup,101", "from 1 to 100"),
        ("sport,en,cup,0,approved", "from 1 to 100"),
        ("sport,en,world cup,5", "several words"),
        ("sport,en,the,5", "cannot be a keyword"),
        ("sport,en,,5", "missing"),
        ("sport,en,cup,5,maybe", "not a decision"),
        ("sport,en,goals,6", "Row 2 says something else"),
        ("sport,en,cup,5,,,extra", "more cells"),
    ],
)
def test_a_bad_row_is_named(row, cause):
    with pytest.raises(Refusal, match=f"^Row 4.*{cause}"):
        read(f"{HEADER}sport,en,goal,5\n\n{row}")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (HEADER.encode("utf-16"), "CSV UTF-8"),
        (b"sport,goal,5", "names the columns"),
        (b" " * (LARGEST_FILE + 1), "5 MB"),
    ],
    ids=["encoding", "header", "size"],
)
def test_a_bad_file_is_explained(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_csv(data, current_lists(), "en")


@given(st.text(), st.text())
def test_any_row_is_refused_or_gives_a_weight_in_range(word, weight):
    try:
        decisions = read(f"{HEADER}sport,en,{word},{weight}")
    except Refusal:
        return
    assert all(abs(weight) <= 100 for _, weight in decisions.values())
