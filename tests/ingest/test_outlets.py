import pytest

from ingest.outlets import name_outlet, site_of


def outlets(home, *titles, given="", feed_url="https://feeds.example/rss"):
    site, names = site_of(home), []
    for title in titles:
        names.append(name_outlet(given, title, feed_url, site, names if site else []))
    return names


@pytest.mark.parametrize(
    ("home", "titles", "name"),
    [
        ("https://www.bbc.co.uk/news", ["BBC News - Sport", "BBC News - World", "BBC Sport"], "BBC News"),
        ("https://www.bbc.co.uk/sport", ["BBC Sport", "BBC News"], "BBC"),
        ("https://www.theguardian.com/", ["Motoring | The Guardian", "Film", "World news"], "The Guardian"),
        ("https://www.nytimes.com/", ["NYT > Business", "NYT > Arts"], "NYT"),
        ("https://www.wsj.com/", ["Opinion: The Wall Street Journal"], "The Wall Street Journal"),
        ("https://www.popsci.com/", ["Popular Science"], "Popular Science"),
        ("https://edition.herald.org/", ["Top stories", "Sport"], "herald.org"),
        ("http://127.0.0.1:8000/", ["Sport - The Gazette", "The Gazette: World RSS feed"], "The Gazette"),
    ],
)
def test_a_publishers_sections_are_one_outlet(home, titles, name):
    assert set(outlets(home, *titles)) == {name}


@pytest.mark.parametrize(
    ("home", "titles"),
    [
        ("http://127.0.0.1:8000/", ["papers/herald", "papers/post", "papers/sun"]),
        ("https://medium.com/", ["Boat Notes - Medium", "Tide Tables - Medium"]),
        ("https://papers.org/", ["The Herald", "The Post"]),
    ],
)
def test_publishers_that_share_a_host_stay_apart(home, titles):
    assert len(set(outlets(home, *titles))) == len(titles)


@pytest.mark.parametrize(
    "title",
    ["https://herald.org/rss/k3y9x8w7", "herald.org/rss/private", "Feed k3y9x8w7", "For ann@mail.example"],
)
def test_an_outlet_gives_nothing_away(title):
    url = "https://herald.org/rss/k3y9x8w7"
    assert outlets("https://herald.org/", title, given=title, feed_url=url) == ["herald.org"]
