"""Built sites, each in a data folder of its own that later runs reuse."""

import hashlib
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.corpus import Corpus
from summarizer.analysis import VERSION
from tests.support.command import ROOT, environment

WINDOW = 5000
MODEL_READERS = 12
# A site's articles age, and after this long its window is no longer full.
FRESH_SECONDS = 6 * 3600


class Size(NamedTuple):
    articles: int
    readers: int

    def __str__(self) -> str:
        return f"{self.articles:,} articles and {self.readers:,} readers"

    @property
    def window(self) -> int:
        return min(WINDOW, self.articles // 2)

    @property
    def tenth(self) -> Size:
        return Size(self.articles // 10, max(self.readers // 10, 1))

    @property
    def model_readers(self) -> list[str]:
        """Those who have really been through the learning code. The others are copies of them."""
        return [f"reader{number}" for number in range(1, min(self.readers, MODEL_READERS) + 1)]


def built_site(shelf: Path, size: Size, corpus: Corpus) -> Path:
    folder = shelf / f"{size.articles}-articles-{size.readers}-readers"
    stamp, recipe = folder / "built", _recipe(corpus)
    if stamp.exists() and stamp.read_text() == recipe and time.time() < stamp.stat().st_mtime + FRESH_SECONDS:
        return folder
    click.echo(f"Building a site of {size} in {folder}", err=True)
    shutil.rmtree(folder, ignore_errors=True)
    run_on(folder, "benchmarks.site.build", *size, *filter(None, [corpus.folder]))
    stamp.write_text(recipe)
    return folder


def run_on(folder: Path, module: str, *arguments: object) -> str:
    """Django opens one site a process."""
    variables = environment(NUTGRAF_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="", OMP_NUM_THREADS=1)
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(command, env=variables, stdout=subprocess.PIPE, text=True, check=True).stdout


def copy_database(folder: Path, target: Path) -> None:
    """Measuring changes a site, so it is done on a copy."""
    target.parent.mkdir(mode=0o700)
    with closing(sqlite3.connect(folder / target.name)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _recipe(corpus: Corpus) -> str:
    migrations = sorted(path for app in ROOT.glob("[a-z]*/") for path in app.rglob("migrations/0*.py"))
    schema = hashlib.sha256(b"".join(path.read_bytes() for path in migrations)).hexdigest()
    return f"{corpus.folder} {schema} {VERSION}\n"
