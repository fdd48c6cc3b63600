import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks.figures import Figure
from benchmarks.site.folders import Size
from tests.support.command import environment


def benchmarks(*arguments):
    command = [sys.executable, "-m", "benchmarks", *map(str, arguments)]
    return subprocess.run(command, env=environment(), capture_output=True, encoding="utf-8", timeout=600)


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")
def test_it_builds_a_tiny_site_times_every_page_and_keeps_the_site(tmp_path):
    tiny = ("--articles", 300, "--readers", 2, "--keep", tmp_path)
    done = benchmarks(*tiny, "--samples", 1, "--only", "front", "pages")
    assert done.returncode == 0, done.stderr
    assert re.findall(r"^(\w+): ", done.stdout, re.MULTILINE) == ["front", "pages"]
    for measured in ("150 articles in the window", "/search/?q=$rare_word", "/api/v1/stories"):
        assert re.search(re.escape(measured) + r" +[\d.]+ +[\d.]+ ms +[\d.]+×", done.stdout)

    again = benchmarks(*tiny, "--build")
    assert "Building" not in again.stderr
    with closing(sqlite3.connect(f"{again.stdout.strip()}/nutgraf.sqlite3")) as site:
        for table in ("ingest_article", "stories_membership", "stories_searchentry", "categorizer_filing"):
            assert site.execute(f"SELECT COUNT(*) FROM {table}").fetchone() == (300,)
        assert site.execute("PRAGMA foreign_key_check").fetchall() == []


def test_a_site_and_its_tenth_have_the_same_window():
    size = Size(100_000, 10_000)
    assert size.window == size.tenth.window == 5000


@pytest.mark.parametrize(
    ("figure", "ending"),
    [
        (Figure("page", 8, 4, "ms", at_most=2), "2.00×  ≤ 2"),
        (Figure("page", 9, 4, "ms", at_most=2), "2.25×  ≤ 2  MISSED"),
        (Figure("summary", 1, 7, "ms", times_faster=6), "7.00×  ≥ 6 (faster)"),
        (Figure("summary", 1, 5, "ms", times_faster=6), "5.00×  ≥ 6 (faster)  MISSED"),
    ],
)
def test_a_figure_says_when_it_misses_its_target(figure, ending):
    assert str(figure).endswith(ending)
