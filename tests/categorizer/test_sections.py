import pytest
from hypothesis import given
from hypothesis import strategies as st

from categorizer.sections import Sections
from categorizer.starter import STARTER_CATEGORIES

SECTIONS = Sections(
    {"football": "football", "food & drink": "food & drink", "news": "news"},
    {name: name for name in STARTER_CATEGORIES},
)


@pytest.mark.parametrize(
    ("folders", "category"),
    [
        (["Sports"], "sport"),
        (["Tech"], "technology"),
        (["World News"], "world"),
        (["⚽ 02 - SPORT feeds"], "sport"),
        (["US Politics"], "politics"),
        (["Business & Economy"], "business"),
        (["Économie"], "business"),
        (["Food and Drink"], "food & drink"),
        (["Sport", "Football"], "football"),
        (["Science", "Favourites"], "science"),
        (["Science & Technology"], None),
        (["Science Fiction"], None),
        (["World Cup"], None),
        (["News"], None),
        ([""], None),
    ],
)
def test_folders_as_people_name_them(folders, category):
    assert SECTIONS.of_folders(folders) == category


@pytest.mark.parametrize(
    ("url", "tags", "category"),
    [
        ("https://a.example/sport/2031/cup-final", [], "sport"),
        ("https://sports.a.example/cup-final", [], "sport"),
        ("https://a.example/business/story/", ["Politics"], "business"),
        ("https://a.example/story", ["Ada Lane", "Climate change"], "environment"),
        ("https://a.example/story", ["Politics", "Business"], None),
        ("https://a.example/story", ["Disney World"], None),
        ("https://a.example/2031/health", [], None),
        ("https://tech.example/story?from=/sport/", [], None),
    ],
)
def test_a_publishers_own_filing(url, tags, category):
    assert SECTIONS.of_article(url, tags) == category


@given(st.text(), st.lists(st.text()))
def test_any_text_gives_a_category_or_none(url, names):
    known = {None, "football", "food & drink", *STARTER_CATEGORIES}
    assert {SECTIONS.of_article(f"https://{url}", names), SECTIONS.of_folders(names)} <= known
