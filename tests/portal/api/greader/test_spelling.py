import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.api.greader.spelling import ITEM, cut_off, item_number, long_id
from summarizer.errors import Refusal


@given(st.integers(1, 2**53))
def test_every_spelling_of_an_id_means_the_same_item(item):
    spellings = [str(item), long_id(item), f"{item:016x}", f"{ITEM}{item:x}"]
    assert set(map(item_number, spellings)) == {item}


def test_an_unpadded_long_id_is_hex_even_without_a_letter():
    assert item_number(f"{ITEM}10") == 16


@pytest.mark.parametrize("typed", ["", "item", "1_0", "٣", "f" * 17, "9" * 5000, ITEM])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal):
        item_number(typed)


def test_a_cut_off_may_come_in_any_unit():
    assert {cut_off(1_800_000_000 * unit) for unit in (1, 1000, 1_000_000)} == {1_800_000_000_000_000}
