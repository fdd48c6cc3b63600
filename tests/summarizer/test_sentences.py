import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.quotations import half_quotations
from summarizer.sentences import sentence_spans


def split(text, language="en"):
    return [text[start:end] for start, end in sentence_spans(text, language)]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Dr. Lee left at 9 a.m. Tuesday (i.e. early).", "Nobody saw her."]),
        ("en", ["In one, Ms. Page asked Sgt. Okafor about the U.S. plan.", "It failed."]),
        ("en", ['She said: "We are going home."', "Then she left."]),
        ("en", ["“It is over. We won.”", "The crowd cheered."]),
        ("en", ['"Is it over?" she asked.', "It was."]),
        ("en", ["It drops .NET 6 and ASP.NET soon.", "Type ./run or ../run to see.", "NASA did."]),
        ("de", ["Er kam am 3. Mai zum 1. FC Köln.", "Das war 2020.", "Dann ging er."]),
        ("fr", ["M. Dupont est arrivé.", "« Bien. »", "Puis il part."]),
        ("zh", ["他说：“你好。再见。”", "我们走了！"]),
        ("hi", ["यह घर है।", "वह नदी है।"]),
    ],
)
def test_sentences_end_where_a_reader_would_say(language, sentences):
    assert split(" ".join(sentences), language) == sentences


def test_headings_and_list_items_stand_apart_but_wrapped_lines_run_on():
    wrapped = (
        "The council voted on Monday to close the old bridge over the\nRiver Wend to all heavy\r\ntraffic."
    )
    assert split(f"Bridge to close\n{wrapped}\n\n- One item\n- Another") == [
        "Bridge to close",
        wrapped,
        "One item",
        "Another",
    ]


def test_a_stray_quotation_mark_does_not_swallow_the_text():
    text = 'He said "never. ' + "The vote was close. " * 40 + 'It is a 12" pipe.'
    assert split(text).count("The vote was close.") == 40


@pytest.mark.parametrize(
    "dateline",
    [
        "LONDON, England (Reuters) -- ",
        "(CNN)",
        "Moscow (CNN)",
        "BUFFALO, N.Y. — ",
        "New York, NY – ",
        "NEW DELHI: ",
        "Kiel (dpa) - ",
        "Saturday, March 26, 2005 ",
    ],
)
def test_a_dateline_is_trimmed(dateline):
    assert split(f"{dateline}Rain fell all day.") == ["Rain fell all day."]


@pytest.mark.parametrize(
    "text",
    [
        "NASA - the space agency - lost a probe.",
        "Ann Lee — Britain's envoy — has resigned.",
        "Acme (ACM) shares fell.",
        "COVID-19 cases rose.",
        "NASA: We lost a probe, and NASA is sorry.",
    ],
)
def test_what_only_looks_like_a_dateline_stays(text):
    assert split(text) == [text]


def test_halves_of_quotations_are_found_and_apostrophes_are_not():
    sentences = ["'We tried.", "It rained.", "We lost,' he said.", "The players' bus didn't come.", '"Go."']
    assert half_quotations(sentences) == {0, 1, 2}


PIECES = st.sampled_from(["ROME — ", "(AP) ", "Go", " ", "\n", ".", " . ", '"', "- ", "é", "\ud800", "a.m. "])


@given(st.text() | st.lists(PIECES).map("".join), st.sampled_from(["en", "de", "ja", "xx"]))
def test_spans_are_in_order_and_trimmed(text, language):
    previous = 0
    for start, end in sentence_spans(text, language):
        assert previous <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        previous = end
