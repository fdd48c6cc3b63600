"""The front page, for readers who read between requests. The two sides of a figure take turns."""

import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from operator import itemgetter
from statistics import median

from numpy import percentile

from benchmarks.bench import Bench, LiveSite
from benchmarks.faults.memory import megabytes
from benchmarks.figures import Figure
from benchmarks.newsstand import Newsstand
from benchmarks.site.folders import run_on

MOST_MEGABYTES = 500
LONGEST_REFRESH = 600


def front(bench: Bench) -> Iterator[Figure]:
    """The front page, beside a plain Django page"""
    floor, site = bench.floor(), bench.site()
    ours, plain = zip(
        *((site.visit(), floor.ask("/").milliseconds) for _ in range(bench.samples)), strict=True
    )
    yield Figure(
        f"median, {bench.size.window:,} articles in the window", median(ours), median(plain), "ms", 2
    )


def scale(bench: Bench) -> Iterator[Figure]:
    """The front page, beside that of a site with a tenth of the articles and readers"""
    with ExitStack() as lifetime:
        small = bench.serve(bench.size.tenth, lifetime)
        small.settle()
        large = bench.site()
        ours, theirs = zip(*((large.visit(), small.visit()) for _ in range(bench.samples)), strict=True)
        windows = f"{large.size.window:,} and {small.size.window:,} articles in the window"
        yield Figure(f"median, {windows}", median(ours), median(theirs), "ms", 1.2)
        yield Figure("queries, with warm caches", _queries(large), _queries(small), "queries", 1)


def busy(bench: Bench) -> Iterator[Figure]:
    """The front page during a refresh, beside the idle site's"""
    site = bench.site()
    idle = [site.visit() for _ in range(bench.samples)]
    during = list(_visits_during_a_refresh(bench, site))
    what = f"95th percentile, of {len(during)} and {len(idle)} requests"
    yield Figure(what, percentile(during, 95), percentile(idle, 95), "ms", 3)


def memory(bench: Bench) -> Iterator[Figure]:
    """The memory of all processes (proportional set sizes), beside the limit"""
    site = bench.site()
    yield _peak("in a refresh, while people read", site, _visits_during_a_refresh(bench, site))
    yield _peak("while the lists are retrained", site, _visits_during_retraining(site))
    site.settle()
    yield _peak("afterwards", site, [site.visit()])


def _peak(when: str, site: LiveSite, visits: Iterable[float]) -> Figure:
    used = max((megabytes(site.server) for _ in visits), key=itemgetter("all"))
    parts = ", ".join(f"{name} {used[name]:.0f}" for name in used if name != "all")
    return Figure(f"{when} ({parts})", used["all"], MOST_MEGABYTES, "MB", 1)


def _visits_during_retraining(site: LiveSite) -> Iterator[float]:
    """As after an editor's correction."""
    chore = "pipeline_milestone WHERE name = 'categorizer: retrain_lists'"
    site.deployment.sql("UPDATE categorizer_learning SET outdated = TRUE")
    site.deployment.sql(f"DELETE FROM {chore}")
    deadline = time.monotonic() + LONGEST_REFRESH
    while not site.deployment.count(chore):
        if time.monotonic() > deadline:
            raise TimeoutError("The retraining did not end.")
        yield site.visit()


def _visits_during_a_refresh(bench: Bench, site: LiveSite) -> Iterator[float]:
    """From the arrival of the first new article until the last is ready. No two refreshes share a text."""
    deployment, count = site.deployment, min(3 * bench.samples, 600)
    newest = bench.size.articles
    texts, known = bench.corpus.articles(), deployment.count(f"ingest_article WHERE id > {newest}")
    with Newsstand() as stand:
        deployment.add_feeds(stand.feeds([texts[(known + each) % len(texts)] for each in range(count)]))
        deployment.wait_for(f"ingest_article WHERE id > {newest}", known + 1)
        deadline = time.monotonic() + LONGEST_REFRESH
        while time.monotonic() < deadline:
            yield site.visit()
            unchecked = deployment.count("ingest_source WHERE last_checked IS NULL AND NOT paused")
            if not unchecked and not deployment.count("ingest_article WHERE stage < 4"):
                deployment.sql("UPDATE ingest_source SET paused = TRUE")
                return
    raise TimeoutError("The refresh did not end.")


def _queries(site: LiveSite) -> int:
    return int(run_on(site.deployment.sqlite.parent, "benchmarks.site.queries"))
