"""The memory of all of a site's processes, as more and more articles pass through it."""

from collections.abc import Iterator
from contextlib import suppress

import psutil

from benchmarks.faults.press import Press
from tests.support.deployment import Deployment, Service, Visitor
from tests.support.servers import wait_until

AT_A_TIME = 1000


def megabytes(service: Service) -> dict[str, float]:
    """Resident memory, in which a library that several processes share counts once for each."""
    found = {"all": 0.0}
    for name, processes in [
        ("all", service.family()),
        ("web", service.descendants(0)),
        ("worker", service.descendants(1)),
        ("pool", service.descendants(2)),
    ]:
        with suppress(psutil.Error):
            found[name] = sum(process.memory_info().rss for process in processes) / 1e6
    return found


def watch_memory(site: Deployment, articles: int) -> Iterator[tuple[int, dict[str, float]]]:
    """What is recent is held in memory on purpose, so each thousand is aged by a day, as it would be."""
    with Press() as press:
        site.add_feeds(press.feeds)
        site.add_user("reader")
        server = site.start("serve")
        site.wait_for_pages()
        reader = Visitor(site, "reader")
        while press.published < articles:
            wait_until(lambda: not site.count("ingest_source WHERE last_checked IS NULL"), "the first checks")
            press.publish_to(site, min(AT_A_TIME, articles - press.published))
            site.wait_for_articles(press.published, seconds=1200)
            reader.read(reader.front_page_links()[0])
            yield press.published, megabytes(server)
