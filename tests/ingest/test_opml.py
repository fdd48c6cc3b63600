import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.opml import Outline, parse_opml, write_opml
from summarizer.errors import Refusal

EXPORT = """<?xml version="1.0" encoding="{}"?>
<opml version="1.0"><body>
  <outline text="News & views">
    <outline text="Empty"/>
    <outline title="Sport">
      <outline text="Café" description="a "quoted" <b>word</b>" xmlUrl="https://a.example/?x=1&copy=2"/>
    </outline>
    <!-- <outline xmlUrl="https://hidden.example/"/> -->
    <OUTLINE XMLURL='https://b.example/' htmlUrl="https://b.example/home"></OUTLINE>
  </outline>
  <outline text="Again" xmlUrl="https://b.example/" category="/Science"/>
</body></opml>"""


@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-1", "utf-16"])
def test_an_ill_formed_export_loses_nothing(encoding):
    assert parse_opml(EXPORT.format(encoding).encode(encoding)) == [
        Outline("https://a.example/?x=1&copy=2", "Café", ("News & views", "Sport")),
        Outline("https://b.example/", "", ("News & views", "Science"), "https://b.example/home"),
    ]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("name,address", "lists no feeds"),
        ("<rss><channel/></rss>", "is a feed"),
        ("<opml><body>" + '<outline text="a">' * 100, "nested"),
        ('<!DOCTYPE opml [<!ENTITY a "&b;&b;">]><opml/>', "entities"),
    ],
    ids=["table", "feed", "deep", "bomb"],
)
def test_what_is_no_list_is_refused(body, reason):
    with pytest.raises(Refusal, match=reason):
        parse_opml(body.encode())


NAMES = st.text("aé<>&\"'/-!", min_size=1, max_size=8)


@given(st.lists(st.tuples(NAMES, st.lists(NAMES, max_size=3, unique=True)), min_size=1, max_size=5))
def test_what_is_written_is_read_back(feeds):
    outlines = {
        Outline(f"https://a.example/?n={n}&b", name, tuple(folders))
        for n, (name, folders) in enumerate(feeds)
    }
    assert set(parse_opml(write_opml(outlines))) == outlines
