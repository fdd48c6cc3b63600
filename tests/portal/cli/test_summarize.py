import json

import pytest
from click.testing import CliRunner

from portal.cli import main
from portal.cli.summarizing import Request, prepared
from summarizer import Brief
from tests.support.command import json_lines, nutgraf
from tests.support.files import pdf, word

FLOOD = "The river flooded the old town on Monday. The council opened three shelters in the town."
VIOLINS = "Volunteers carried the museum's violins to safety."


def run(*arguments, records=(), text=None):
    stdin = text or "".join(json.dumps(record) + "\n" for record in records)
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def test_records_are_answered_in_order_without_django():
    records = [
        {"id": "a", "text": FLOOD, "unknown": 1, "category": "Environment"},
        {"id": 2, "documents": [{"text": FLOOD}, {"text": VIOLINS}], "earlier": [{"text": FLOOD}]},
    ]
    stdin = "\n".join(map(json.dumps, records))
    done = nutgraf("summarize", "--jsonl", "-", "--words", 8, stdin=stdin, PYTHONPROFILEIMPORTTIME=1)
    first, second = json_lines(done.stdout)
    assert (first["id"], first["summary"]) == ("a", "The river flooded the old town on Monday.")
    cited = {"document": 1, "text": VIOLINS, "start": 0, "end": len(VIOLINS)}
    assert second == {"id": 2, "summary": VIOLINS, "sentences": [cited]}
    assert "summarizer" in done.stderr
    assert "django" not in done.stderr


def test_likes_count_unless_b_is_zero():
    record = {"text": f"{FLOOD} {VIOLINS}", "likes": ["violins", "museum", "volunteers"]}
    command = ("summarize", "--jsonl", "-", "--method", "paper", "--sentences", 1, "-B")
    assert json.loads(run(*command, 10, records=[record]).stdout)["summary"] == VIOLINS
    assert json.loads(run(*command, 0, records=[record]).stdout)["summary"] != VIOLINS


def test_the_batch_is_the_corpus_of_csit():
    records = [("", Request(text=text, language="en")) for text in (FLOOD, VIOLINS)]
    (*_, brief), _ = prepared(records, Brief(method="csit"))
    assert brief.corpus.postings["violin"] == [1]


def test_several_files_and_an_address_are_cited(tmp_path, publisher, monkeypatch):
    monkeypatch.setenv("NUTGRAF_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("NUTGRAF_FETCH_ALLOW", "127.0.0.0/8")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.pdf").write_bytes(pdf(["The river flooded the old town."]))
    (tmp_path / "b.docx").write_bytes(word("Museum", VIOLINS))
    url = publisher.serve("/c", "Both bridges were closed.", "text/plain")
    assert run("summarize", "a.pdf", "b.docx", url, "--method", "lead").stdout.splitlines() == [
        "The river flooded the old town. [1]",
        f"{VIOLINS} [2]",
        "Both bridges were closed. [3]",
        "",
        "[1] a.pdf",
        "[2] b.docx",
        f"[3] {url}",
    ]


def test_explain_shows_each_sentence_and_its_factors():
    lines = run("summarize", "-", "--explain", "--sentences", 1, text=FLOOD).stdout.splitlines()
    assert f"* [1] {lines[0]}" in lines
    assert sum(line.startswith("- [1] ") for line in lines) == 1
    answer = json.loads(run("summarize", "-", "--explain", "--json", "--sentences", 1, text=FLOOD).stdout)
    assert [one["sentence"] for one in answer["explanation"] if one["chosen"]] == answer["sentences"]


@pytest.mark.parametrize(
    ("arguments", "records", "message"),
    [
        ("summarize", [], "Give either"),
        ("summarize missing.txt", [], "missing.txt: No such file"),
        ("summarize - --words 5 --percent 5", [], "only one of"),
        ("summarize - -A 0.5", [], "A must be"),
        ("summarize --jsonl - --method best", [], "no method"),
        ("summarize --jsonl -", [{"text": FLOOD}, {"title": "x"}], "line 2: A record needs"),
        ("summarize --jsonl -", [{"text": FLOOD, "category": "gossip"}], "line 1: There is no category"),
        ("evaluate --jsonl -", [{"text": FLOOD}], "line 1: Object missing required field `references`"),
        ("evaluate --jsonl -", [], "no records"),
    ],
)
def test_bad_input_gets_one_line(arguments, records, message):
    done = run(*arguments.split(), records=records)
    assert done.exit_code != 0
    [line] = done.stderr.splitlines()
    assert message in line


def test_evaluate_scores_each_method():
    record = {"text": FLOOD, "references": ["The river flooded the old town on Monday."]}
    command = ("evaluate", "--jsonl", "-", "--sentences", 1, "--method", "lead")
    row = json.loads(run(*command, "--json", records=[record]).stdout)
    assert {
        row[name] for name in ("rouge1", "rouge2", "rougeL", "sentence_precision", "sentence_recall")
    } == {100}
    assert row["compression"] == round(100 * 41 / 88, 2)
    heading, *rows = run(*command, "--method", "lsa", records=[record]).stdout.splitlines()
    assert "ROUGE-L" in heading
    assert [row.split()[0] for row in rows] == ["lead", "lsa"]


def test_evaluate_replays_a_timeline():
    timeline = {
        "documents": [
            {"text": f"{FLOOD} {VIOLINS}", "published": "2026-03-01T13:00:00+01:00"},
            {"text": FLOOD, "published": "2026-03-01T06:00:00"},
        ],
        "nuggets": [
            {"time": "2026-03-01T06:00:00Z", "text": text}
            for text in ("Town flooded", "Museum's violins saved")
        ],
    }
    done = run(
        "evaluate", "--jsonl", "-", "--task", "updates", "--method", "lead", "--json", records=[timeline]
    )
    row = json.loads(done.stdout)
    assert (row["nugget_recall"], row["timely_recall"], row["words"]) == (100, 75, 23)


def test_evaluate_scores_the_grouping():
    # The copies are grouped, though the labels part them: precisions 1/2, 1/2 and 1.
    records = [{"text": text, "story": story} for story, text in enumerate([FLOOD, FLOOD, VIOLINS])]
    row = json.loads(run("evaluate", "--jsonl", "-", "--task", "grouping", "--json", records=records).stdout)
    assert (row["bcubed_f1"], row["precision"], row["recall"]) == (80, 66.67, 100)
