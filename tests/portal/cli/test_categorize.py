import io
import json

import pytest

from portal.cli.categorizing import answers
from summarizer.errors import Refusal
from tests.support.categories import EARNINGS, MATCH, VAGUE, made_up
from tests.support.command import json_lines, nutgraf


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def file(*records):
    return io.BytesIO(lines(*records).encode())


def record(pair, **fields):
    return {"title": pair[0], "text": pair[1], **fields}


def test_it_answers_in_order_without_a_site(tmp_path):
    asked = lines(record(MATCH, id="a"), record(EARNINGS, id=2, unknown=True), record(VAGUE))
    done = nutgraf("categorize", "--jsonl", "-", stdin=asked, NUTGRAF_DATA_DIR=tmp_path / "data")
    first, second, third = json_lines(done.stdout)
    assert first == {"id": "a", "category": "sport", "weak": False}
    assert second == {"id": 2, "category": "business", "weak": False}
    assert third["weak"]
    assert not (tmp_path / "data").exists()


def test_only_the_categories_asked_for_are_offered():
    found = list(answers(file(record(MATCH), record(EARNINGS)), None, "Sports, tech"))
    assert [each["weak"] for each in found] == [False, True]
    assert {each["category"] for each in found} <= {"sport", "technology"}


def test_training_teaches_categories_of_any_name_as_they_were_spelled():
    names = {"sport": "Back page", "health": "Ward round"}
    train = file(
        *(record(made_up(kind, seed), category=name) for kind, name in names.items() for seed in range(6))
    )
    found = answers(file(record(made_up("health", 9)), record(made_up("sport", 9))), train, None)
    assert [each["category"] for each in found] == ["Ward round", "Back page"]


@pytest.mark.parametrize(
    ("train", "categories", "cause"),
    [
        (None, "sport,knitting", "no starter list for “knitting”"),
        (None, " , ", "names none"),
        ([record(MATCH, category="a"), record(MATCH)], None, "line 2: .*category"),
        ([record(MATCH, category=" ")], None, "line 1: the category is empty"),
        ([record(MATCH, category="a"), record(MATCH, category="A")], None, "at least two categories"),
    ],
)
def test_bad_input_is_explained(train, categories, cause):
    with pytest.raises(Refusal, match=cause):
        list(answers(file(record(MATCH)), train and file(*train), categories))
