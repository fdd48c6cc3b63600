"""How much faster articles come in on two cores than on one. Run: python -m benchmarks.cores [FEED_URL …]

Linux only. The database, Redis and any publisher that this process serves are held to the same cores as
the site. Otherwise they would have a core to themselves only while the site has one.
"""

import os
import resource
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import click
import psutil

from benchmarks.faults.press import Press
from tests.support.deployment import Deployment
from tests.support.servers import Postgres, Redis, wait_until


class Cost(NamedTuple):
    articles: int
    seconds: float
    cpu_seconds: float
    """Of Nutgraf's own processes."""


def by_refresh(folder: Path, feeds: Sequence[str], cores: int) -> Cost:
    """The whole command, with its start-up."""

    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    site = Deployment(folder, NUTGRAF_PROCESSES=cores)
    site.add_feeds(feeds)
    began, used = time.monotonic(), cpu()
    assert site.start("refresh").process.wait() == 0
    return Cost(site.count("stories_membership"), time.monotonic() - began, cpu() - used)


def by_celery(folder: Path, feeds: Sequence[str], cores: int) -> Cost:
    """One worker for each core, from when they are up."""
    with (
        Postgres() as postgres,
        Redis() as redis,
        Deployment(folder, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url) as site,
    ):
        site.add_feeds(feeds)
        site.sql("UPDATE ingest_source SET paused = TRUE")
        services = [site.start("beat"), *(site.start("worker", "--processes", "1") for _ in range(cores))]
        site.wait_for("pipeline_milestone WHERE name = 'heartbeat'")
        time.sleep(5)

        def cpu() -> float:
            return sum(sum(process.cpu_times()[:4]) for service in services for process in service.family())

        def finished() -> bool:
            time.sleep(0.4)  # asking costs the site's own cores
            unchecked = site.count("ingest_source WHERE last_checked IS NULL")
            return not unchecked and not site.count("ingest_article WHERE stage < 4")

        began, used = time.monotonic(), cpu()
        site.sql("UPDATE ingest_source SET paused = FALSE")
        wait_until(finished, "the articles", seconds=1800)
        return Cost(site.count("stories_membership"), time.monotonic() - began, cpu() - used)


def on_one_and_two(way: Callable[[Path, Sequence[str], int], Cost], feeds: Sequence[str]) -> list[Cost]:
    costs = []
    for cores in (1, 2):
        with on_cores(cores), tempfile.TemporaryDirectory() as folder:
            costs.append(way(Path(folder), feeds, cores))
    return costs


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """For every thread of this process, and whatever they start."""

    def hold_to(cores: Sequence[int]) -> None:
        for thread in psutil.Process().threads():
            with suppress(ProcessLookupError):
                os.sched_setaffinity(thread.id, cores)

    allowed = sorted(os.sched_getaffinity(0))
    hold_to(allowed[:count])
    try:
        yield
    finally:
        hold_to(allowed)


@click.command()
@click.argument("feeds", nargs=-1)
def main(feeds: Sequence[str]) -> None:
    """FEEDS are on loopback. Without any, it makes up 2,000 articles."""
    with Press() as press:
        press.publish(0 if feeds else 2000)
        for name, way in (("refresh", by_refresh), ("Celery", by_celery)):
            one, two = on_one_and_two(way, feeds or press.feeds)
            click.echo(
                f"{name}, {two.articles} articles: {one.seconds:.1f} s and {two.seconds:.1f} s, "
                f"{one.seconds / two.seconds:.2f} times as fast; CPU {one.cpu_seconds:.1f} s and "
                f"{two.cpu_seconds:.1f} s, {two.cpu_seconds / one.cpu_seconds:.2f} times as much"
            )


if __name__ == "__main__":
    main()
