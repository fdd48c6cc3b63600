"""Runs each example in the manual, and holds its answer to the one that is printed under it."""

import json
import os
import re
import subprocess
import sys

from portal.api.tokens import issue_token
from tests.support.api import story_of
from tests.support.command import ROOT
from tests.support.needs import need_program
from tests.support.news import CHEESE, COMET, FERRY
from tests.support.site import publish

BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.S | re.M)
# Each call then ends with its status on a line of its own.
REPORTING = 'curl() { command curl --noproxy "*" -w "\\n%{http_code}\\n" "$@"; }\n'


def assert_like(shown, real):
    """The same fields and types. The manual's ids and headlines are its own."""
    assert type(shown) is type(real), (shown, real)
    if isinstance(shown, dict):
        for name, value in shown.items():
            assert_like(value, real[name])
    elif isinstance(shown, list):
        assert bool(shown) == bool(real), (shown, real)
        for pair in zip(shown, real, strict=False):
            assert_like(*pair)


def test_every_example_runs_and_answers_as_printed(live_server, admin, tmp_path):
    need_program("curl")
    article, *_ = (publish(*each) for each in (FERRY, COMET, CHEESE))
    (tmp_path / "report.txt").write_text(COMET[1])
    given = {"SITE": live_server.url, "TOKEN": issue_token(admin, "Manual"), "no_proxy": "*"}
    given |= {"STORY": story_of(article), "ARTICLE": article.pk, "SOURCE": article.source_id}

    def run(*command):
        variables = os.environ | {name: str(value) for name, value in given.items()}
        done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    assert {language for language, _ in BLOCKS} == {"sh", "json", "python"}
    definition = BLOCKS[0][1].splitlines()[0]
    for (language, code), (next_language, next_code) in zip(BLOCKS, [*BLOCKS[1:], ("", "")], strict=True):
        if language == "python":
            assert sorted(run(sys.executable, "-c", code)) == sorted(
                each[0] for each in (FERRY, COMET, CHEESE)
            )
        elif language == "sh":
            lines = run("sh", "-ec", f"{REPORTING}{definition}\n{code}")
            shown = json.loads(next_code) if next_language == "json" else None
            statuses = lines[1::2]
            assert len(statuses) == len(re.findall("^api ", code, re.M))
            if shown and "message" in shown:
                assert json.loads(lines[-2]) == shown
                continue
            assert all(status.startswith("2") for status in statuses), (code, lines)
            if shown:
                assert_like(shown, json.loads(lines[-2]))
