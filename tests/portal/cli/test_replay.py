import json
import random

import pytest
from click.testing import CliRunner

from portal.cli import main
from tests.support.command import json_lines, nutgraf

TIME = "2030-05-01T12:00:00+00:00"


def article(name, title, category="", published=TIME):
    fields = {"title": title, "text": "", "category": category, "language": "da", "published": published}
    return {"type": "article", "id": name, **fields}


def read(reader, name, dwell=None):
    return {"type": "read", "reader": reader, "time": TIME, "article": name, "dwell": dwell, "scroll": None}


def page(reader, shown, reads=None):
    opened = None if reads is None else [{"article": name} for name in reads]
    return {"type": "page", "id": "p", "reader": reader, "time": TIME, "shown": shown, "reads": opened}


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def replay(records, *options):
    return CliRunner().invoke(main, ["replay", "--jsonl", "-", *options], input=lines(records))


def scores(records, *options):
    return [answer["scores"] for answer in json_lines(replay(records, *options).stdout)]


HEADLINES = [article("a", "Vulkanen ryger"), article("b", "Vulkanen sover"), article("c", "Renten stiger")]


def test_it_learns_from_headlines_alone_and_never_starts_django():
    log = [*HEADLINES, page("x", ["b", "c"]), read("x", "a"), page("x", ["b", "c", "b"]), page("x", [])]
    done = nutgraf("replay", "--jsonl", "-", stdin=lines(log), PYTHONPROFILEIMPORTTIME=1)
    before, after, empty = (answer["scores"] for answer in json_lines(done.stdout))
    assert (before[0], after[0], empty) == (before[1], after[2], [])
    assert after[0] > after[1]
    assert "django" not in done.stderr


def test_a_question_teaches_nothing():
    first, second = scores([*HEADLINES, read("x", "a"), page("x", ["b", "c"]), page("x", ["b", "c"])])
    assert first == second


@pytest.mark.parametrize(
    ("others", "options", "leads"), [(5, [], True), (4, [], False), (5, ["--alone"], False)]
)
def test_other_readers_count_from_five_and_never_alone(others, options, leads):
    log = [*HEADLINES, *(page(number, ["a", "c"], ["c"]) for number in range(others)), page("x", ["a", "c"])]
    [[passed, opened]] = scores(log, *options)
    assert opened > passed if leads else opened == passed


def test_the_weights_follow_the_log():
    """Where nobody cares what is new, freshness gives way to the reader's category."""
    chance, log = random.Random(1), []
    for number in range(400):
        reader = number % 40
        days = chance.sample(["2030-04-28T00:00:00", TIME], 2)
        log += [article(f"{number}{side}", "", f"{(reader + side) % 2}", days[side]) for side in (0, 1)]
        log.append(page(reader, [f"{number}0", f"{number}1"], [f"{number}0"]))
    log += [article("old", "", "0", "2030-04-28T00:00:00"), article("new", "", "1")]
    log += [read("x", "00"), read("x", "20"), page("x", ["old", "new"])]
    [[old, new]], [[old_alone, new_alone]] = scores(log), scores(log, "--alone")
    assert (old > new, old_alone > new_alone) == (True, False)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (read("x", "nowhere"), "nowhere"),
        (read("x", "a", dwell=-1), "Dwell"),
        (read("x", "a") | {"time": "yesterday"}, "time"),
        ({"type": "vote"}, "vote"),
    ],
)
def test_a_bad_record_is_named_by_its_line(record, cause):
    result = replay([*HEADLINES, record])
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "line 4" in result.stderr
    assert cause in result.stderr
