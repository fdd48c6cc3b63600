from hypothesis import given
from hypothesis import strategies as st

from portal.reader.passages import lines_of, paragraphs


@given(st.text("ab. \n"), st.data())
def test_passages_keep_the_text_and_mark_exactly_the_summary(text, data):
    start, end = sorted(data.draw(st.tuples(*[st.integers(0, len(text))] * 2)))
    result = paragraphs(text, lines_of(text), [(start, end)], [(0, len(text))])
    assert ["".join(part.text for part in each) for each in result] == [
        line for line in text.split("\n") if line
    ]
    marked = "".join(part.text for each in result for part in each if part.marked)
    assert marked == text[start:end].replace("\n", "")
