import gzip
import json
import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.dates import unusual_date
from ingest.feeds import parse_feed
from summarizer.errors import Refusal
from tests.support.feeds import item, rss

URL = "https://gazette.example/feeds/all.xml"
ATOM = '<feed xmlns="http://www.w3.org/2005/Atom" {}><title>Gazette</title><entry>{}</entry></feed>'
NOON = datetime(2026, 5, 3, 12, tzinfo=UTC)


def first(feed, content_type="", url=URL):
    return parse_feed(feed.encode() if isinstance(feed, str) else feed, url, content_type).entries[0]


def test_rss_atom_and_json_feed_say_the_same():
    markup = '<p>One.</p><script>x()</script><img src="/p.jpg"><p>Two <b>more</b>.</p>'
    described = {"description": f"<![CDATA[{markup}]]>", "category": "Boats"}
    in_json = {"id": 1, "title": "Ferry", "url": "/1", "content_html": markup, "tags": ["Boats", 7]}
    feeds = [
        rss(item("Ferry", "/1", pubDate="Sun, 03 May 2026 14:00:00 +0200", **described)),
        ATOM.format(
            "",
            '<title>Ferry</title><link rel="replies" href="/c"/><link href="/1"/><category term="Boats"/>'
            f'<updated>2026-05-03T12:00:00Z</updated><content type="html"><![CDATA[{markup}]]></content>',
        ),
        json.dumps({"items": [in_json | {"date_published": "2026-05-03T08:00:00-04:00"}, None]}),
    ]
    for entry in map(first, feeds):
        assert (entry.title, entry.link, entry.published) == ("Ferry", "https://gazette.example/1", NOON)
        assert (entry.text, entry.tags) == ("One.\n\nTwo more.", ("Boats",))
        assert entry.picture == "https://gazette.example/p.jpg"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Bob&amp;#39;s", "Bob's"),
        ("&lt;b&gt;Bob&lt;/b&gt;&amp;rsquo;s", "Bob’s"),
        ("<![CDATA[<em>Fish</em> &amp; chips]]>", "Fish & chips"),
        ("AT&T and R&D", "AT&T and R&D"),
        ("3 &lt; 4", "3 < 4"),
        ("Nul\0 and\x0b bell\x07&#0;&#xD800;&#99999999999;", "Nul and bell"),
        ("\n  Two\n  lines&nbsp;here ", "Two lines here"),
    ],
)
def test_titles_are_plain_text(written, meant):
    assert [each.title for each in parse_feed(rss(item(written), item("Next")).encode()).entries] == [
        meant,
        "Next",
    ]


def test_a_plain_atom_title_keeps_its_angle_brackets():
    assert first(ATOM.format("", "<title>Why &lt;video&gt; is slow</title>")).title == "Why <video> is slow"


@pytest.mark.parametrize(
    ("before", "declared", "actual", "content_type"),
    [
        ("", "utf-8", "koi8-r", "text/xml; charset=koi8-r"),
        ("", "windows-1251", "windows-1251", "application/rss+xml; charset=utf-8"),
        ("\n\n  ", "koi8-r", "koi8-r", "text/xml"),
        ("\ufeff\n", "utf-8", "utf-8", ""),
        ("", "utf-16", "utf-16", "application/xml"),
        ("<b>Warning</b>: headers already sent\n", "utf-8", "utf-8", "text/html"),
    ],
)
def test_encodings(before, declared, actual, content_type):
    feed = f'{before}<?xml version="1.0" encoding="{declared}"?>{rss(item("Паром вернулся"))}'
    assert first(feed.encode(actual), content_type).title == "Паром вернулся"


def test_a_teaser_cut_inside_a_letter_garbles_nothing_else():
    feed = rss(item("Паром вернулся"), item("ПаCUT")).encode().replace(b"CUT", b"\xd1")
    assert first(feed, "text/xml; charset=utf-8").title == "Паром вернулся"


def test_links_are_resolved_against_the_base_or_the_feed():
    entry = '<link href="news/1"/>'
    assert (
        first(ATOM.format('xml:base="https://other.example/a/"', entry)).link
        == "https://other.example/a/news/1"
    )
    assert first(ATOM.format('xml:base="/a/"', entry)).link == "https://gazette.example/a/news/1"
    assert (
        first(rss(item("A", "/1")), url="https://ann:s3cret@gazette.example/").link
        == "https://gazette.example/1"
    )


def test_only_a_web_address_is_a_link():
    assert first(rss(item("A", "javascript:alert(1)"))).link == ""
    assert first(rss(item("A", guid="post-17"))).link == ""
    assert first(rss(item("A", guid="https://gazette.example/17"))).link == "https://gazette.example/17"


def test_a_query_in_a_link_is_not_mistaken_for_an_entity():
    link = "https://gazette.example/?id=7&copy=2&region=uk"
    assert first(rss(item("A", link.replace("&", "&amp;")))).link == link


@pytest.mark.parametrize(
    "date",
    [
        "",
        "yesterday-ish",
        "Thu, 01 Jan 1970 00:00:00 GMT",
        "0000-00-00",
        "05/01/2026",
        "21-01-2026",
        "31. Februar 2026",
    ],
)
def test_an_unusable_date_is_no_date(date):
    assert first(rss(item("A", pubDate=date))).published is None


@pytest.mark.parametrize("time", ["14:00:00 CEST", "21:00 jst", "08:00:00 EDT", "12:00:00 GMT"])
def test_a_named_time_zone_is_understood(time):
    assert first(rss(item("A", pubDate=f"Sun, 03 May 2026 {time}"))).published == NOON


@pytest.mark.parametrize(
    "date",
    [
        "So, 03 Mai 2026 14:00:00 +0200",
        "3. Mai 2026, 14:00 MESZ",
        "dim., 03 mai 2026 14:00:00 +02:00",
        "dom, 3 de mayo de 2026 12:00",
        "3 maggio 2026 14:00 GMT+2",
        "Sunday, May 3, 2026 - 12:00",
        "May 3rd, 2026 8:00am EDT",
        "May 3, 2026 12:00 p.m.",
        "2026/05/03 21:00:00 +0900",
        "03.05.2026 12:00",
        "03 May 26 14:00 CEST",
        "Sunday, 03-May-26 14:00:00 CEST",
        "2026-05-03 14:00 CEST",
        "12:00 May 03, 2026",
    ],
)
def test_a_date_as_people_write_it_is_understood(date):
    assert first(rss(item("A", pubDate=date))).published == NOON


@pytest.mark.parametrize(
    "months",
    [
        "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
        "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
        "ene feb mar abr may jun jul ago sep oct nov dic",
        "jan fev mar abr mai jun jul ago set out nov dez",
        "gen feb mar apr mag giu lug ago set ott nov dic",
        "jan feb mrt apr mei jun jul aug sep okt nov dec",
    ],
)
def test_a_tuesday_called_mar_is_not_taken_for_the_month(months):
    dates = [f"mar., 05 {month} 2025 10:00:00 +0100" for month in months.split()]
    assert [first(rss(item("A", pubDate=date))).published.month for date in dates] == list(range(1, 13))


@pytest.mark.parametrize("spelling", ["{}.05.2026", "{} mai 2026", "{} May 2026 08:00 EDT", "2026/05/{}"])
def test_every_day_of_a_month_is_read(spelling):
    dates = [first(rss(item("A", pubDate=spelling.format(day)))).published for day in range(1, 32)]
    assert [date.timetuple()[:3] for date in dates] == [(2026, 5, day) for day in range(1, 32)]


def test_no_jumble_of_date_parts_is_an_error():
    chance = random.Random(5)
    parts = ["0", "31", "99", "2026", "9999", "٣", "mai", "de", "25:61", "23:59", "pm", "+9999", "-23", "CET"]
    for _ in range(3000):
        written = "".join(chance.choice(parts) + chance.choice("  ./,") for _ in range(6))
        assert (date := unusual_date(written)) is None or date.tzinfo is UTC


def test_nonsense_before_a_zone_is_no_date():
    assert first(rss(item("A", pubDate="some time CET"))).published is None


def test_the_widest_attached_picture_leads_and_a_recording_does_not():
    media = (
        '<enclosure url="/a.mp3" type="audio/mpeg"/><media:thumbnail url="/s.jpg" width="140"/>'
        '<media:content url="/l.jpg" medium="image" width="1200"/></item>'
    )
    feed = rss(item("A").replace("</item>", media))
    feed = feed.replace("<rss", '<rss xmlns:media="http://search.yahoo.com/mrss/"')
    assert first(feed).picture == "https://gazette.example/l.jpg"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "entities",
    [
        '<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">',
        f'<!ENTITY b "{"x" * 50_000}">',
        '<!ENTITY b SYSTEM "note.txt">',
    ],
    ids=["nested", "long", "external"],
)
def test_entity_bombs_are_refused(entities, encoding):
    with pytest.raises(Refusal, match="entities"):
        first(f"<!DOCTYPE rss [{entities}]>{rss(item('&b;'))}".encode(encoding))


def test_a_harmless_entity_is_no_reason_to_refuse():
    assert first(f'<!DOCTYPE rss [<!ENTITY eacute "&#233;">]>{rss(item("Caf&eacute;"))}').title == "Café"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("", "not an RSS"),
        ("<html><body>Hello</body></html>", "not an RSS"),
        ('{"items": [{"id": ', "not valid JSON"),
        ('{"a":' * 100_000, "not valid JSON"),
        ('{"error": "no"}', "not a JSON Feed"),
        ("<rss><channel><title>Gaz", "breaks off"),
        (rss(*[item("A")] * 10_001), "more than 10,000"),
        (rss(item("A", guid="<category>a</category>" * 501)), "500 categories"),
        (rss(*(f'<a xmlns:n{n}="{n}"/>' for n in range(201))), "200 XML namespaces"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_feed_is_refused(body, reason):
    with pytest.raises(Refusal, match=reason):
        parse_feed(body.encode())


PIECES = st.sampled_from(
    [
        *("<item>", "</item>", "<title>", "</title>", "<link>", "</link>", "<description>", "</description>"),
        *(
            "<![CDATA[",
            "]]>",
            "&#",
            ";",
            "&lt;p&gt;",
            "http://[",
            "<pubDate>",
            "<guid>",
            "<enclosure/>",
            "<img ",
        ),
    ]
)
JSON_VALUES = st.recursive(st.none() | st.integers() | st.text(st.characters()), st.lists, max_leaves=3)
JSON_NAMES = st.sampled_from(["id", "title", "url", "content_html", "date_published", "tags", "image"])


@given(
    st.lists(PIECES | st.text(max_size=5)).map(lambda pieces: rss(*pieces))
    | st.lists(st.dictionaries(JSON_NAMES, JSON_VALUES)).map(lambda items: json.dumps({"items": items}))
)
def test_any_feed_is_refused_or_gives_text_that_a_database_can_hold(feed):
    with suppress(Refusal):
        for entry in parse_feed(feed.encode(), URL).entries:
            stored = "".join([entry.title, entry.text, entry.link, entry.guid, entry.picture, *entry.tags])
            assert b"\0" not in stored.encode()


def test_a_saved_file_may_be_zipped_as_a_served_one_may():
    assert first(gzip.compress(rss(item("A")).encode())).title == "A"
