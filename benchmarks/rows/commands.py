"""Whole processes: the pipeline, and how soon the command line answers."""

import resource
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from benchmarks.bench import Bench
from benchmarks.cores import by_celery, by_refresh, on_cores, on_one_and_two
from benchmarks.corpus import Text
from benchmarks.figures import Figure
from benchmarks.newsstand import Newsstand
from tests.support.command import NUTGRAF, environment

EXTRACT_ONLY = """
import pathlib, sys, trafilatura
for page in pathlib.Path(sys.argv[1]).iterdir():
    trafilatura.extract(page.read_bytes())
"""
MOST_STARTS = 11


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float


def pipeline(bench: Bench) -> Iterator[Figure]:
    """`nutgraf refresh` on one core, from feed to stored story, beside trafilatura extracting only"""
    pages = bench.corpus.web_pages()[: 2 * bench.samples]
    with Newsstand() as stand, on_cores(1):
        rounds = [_refresh_and_extract(bench, stand, pages) for _ in range(1 + bench.samples // 100)]
        ours, theirs = map(median, zip(*rounds, strict=True))
        our_start, their_start = _refresh_and_extract(bench, stand, pages[:1])
    yield Figure(f"{len(pages)} pages, with each program's start", ours, theirs, "s CPU", 1.25)
    a_page = [1000 * cost / (len(pages) - 1) for cost in (ours - our_start, theirs - their_start)]
    yield Figure("each page after the first", *a_page, "ms CPU", 1.25)


def cores(bench: Bench) -> Iterator[Figure]:
    """Ingest of real and bare pages on two cores, beside one"""
    corpus = bench.corpus
    texts = [*corpus.web_pages()[: 2 * bench.samples], *corpus.articles()[: 10 * bench.samples]]
    with Newsstand() as stand:
        feeds = stand.feeds(list(dict.fromkeys(texts)))
        for name, way in (("nutgraf refresh", by_refresh), ("a Celery worker a core", by_celery)):
            one, two = on_one_and_two(way, feeds)
            yield Figure(
                f"{name}, {two.articles:,} articles", two.seconds, one.seconds, "s", times_faster=1.6
            )
            yield Figure("its total CPU time", two.cpu_seconds, one.cpu_seconds, "s CPU", 1.15)


def start(bench: Bench) -> Iterator[Figure]:
    """The command line, beside importing numpy"""
    file = bench.folder() / "article.txt"
    file.write_text(bench.corpus.articles()[0].text, encoding="utf-8")
    commands = ([sys.executable, "-c", "import numpy"], [*NUTGRAF, "--help"], [*NUTGRAF, "summarize", file])
    runs = [[_run(each).seconds * 1000 for each in commands] for _ in range(min(bench.samples, MOST_STARTS))]
    numpy, helping, summarizing = map(median, zip(*runs, strict=True))
    yield Figure("nutgraf --help", helping, numpy, "ms", 1.5)
    yield Figure("nutgraf summarize, on one article", summarizing, numpy, "ms", 4)


def _refresh_and_extract(bench: Bench, stand: Newsstand, pages: Sequence[Text]) -> tuple[float, float]:
    folder = bench.folder()
    for number, page in enumerate(pages):
        (folder / f"{number}.html").write_text(stand.page(page), encoding="utf-8")
    ours = by_refresh(bench.folder(), stand.feeds(pages), 1)
    if ours.articles < 0.9 * len(pages):
        raise RuntimeError(f"Only {ours.articles} of {len(pages)} pages became articles.")
    return ours.cpu_seconds, _run([sys.executable, "-Wignore", "-c", EXTRACT_ONLY, folder]).cpu_seconds


def _run(command: Sequence[object]) -> Cost:
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began, used = time.perf_counter(), cpu()
    subprocess.run(list(map(str, command)), env=environment(), stdout=subprocess.DEVNULL, check=True)
    return Cost(time.perf_counter() - began, cpu() - used)
