import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.editions.cursor import MOST_SHOWN, decode_shown, encode_shown
from summarizer import Refusal


@given(st.sets(st.integers(1, 2**53), min_size=1))
def test_a_cursor_holds_its_articles(ids):
    assert decode_shown(encode_shown(ids)) == sorted(ids)


@given(st.text())
def test_any_text_is_a_cursor_or_is_refused(text):
    try:
        shown = decode_shown(text)
    except Refusal:
        return
    assert all(isinstance(article, int) for article in shown)


def test_half_of_a_large_window_still_fits_in_an_address():
    assert len(encode_shown(n for n in range(10**6, 10**6 + 5000) if hash(str(n)) % 2)) < 2000


def test_a_cursor_that_unpacks_to_too_much_is_refused():
    with pytest.raises(Refusal):
        decode_shown(encode_shown(range(1, MOST_SHOWN + 10)))
