import json

import pytest
from click.testing import CliRunner

from portal.cli import main
from tests.support.command import json_lines, nutgraf
from tests.support.sagas import BRIDGE, FIRE


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def cluster(text):
    return CliRunner().invoke(main, ["cluster", "--jsonl", "-"], input=text)


def test_articles_are_grouped_without_a_site(tmp_path):
    records = lines(
        {"id": "a", **BRIDGE.first._asdict(), "source": "Wire", "published": "2025-03-04T09:00:00Z"},
        {"id": 7, "text": FIRE.first.text, "published": None, "unknown": 1},
        {"id": "c", **BRIDGE.rewrite._asdict(), "published": "Tue, 04 Mar 2025 11:00:00 +0100"},
        {"id": "d", **BRIDGE.first._asdict(), "published": 1_000_000},
        {"id": "e", **FIRE.rewrite._asdict(), "published": "2025-03-04"},
    )
    done = nutgraf("cluster", "--jsonl", "-", stdin=records, NUTGRAF_DATA_DIR=tmp_path / "site")
    answers = [(each["id"], each["story"]) for each in json_lines(done.stdout)]
    assert answers == [("a", 1), (7, 2), ("c", 1), ("d", 3), ("e", 2)]
    assert not (tmp_path / "site").exists()


def test_no_articles_are_no_error():
    done = cluster("\n")
    assert (done.exit_code, done.output) == (0, "")


@pytest.mark.parametrize(("date", "cause"), [("soon", "is not a date"), ("03/04/2025", "could be either")])
def test_a_bad_date_is_named_with_its_line(date, cause):
    done = cluster(lines({"text": "One."}, {"text": "Two.", "published": date}))
    assert done.exit_code == 1
    assert f"line 2: “{date}” {cause}" in done.stderr
