"""The memory of all of a site's processes, and the size of its database, as the days go by."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.faults.press import Press
from tests.support.deployment import Deployment, Service, Visitor
from tests.support.servers import wait_until

SETTINGS = {"DJANGO_SETTINGS_MODULE": "benchmarks.faults.calendar_settings", "NUTGRAF_KEEP_DAYS": 5}


def megabytes(service: Service) -> dict[str, float]:
    """Proportional set sizes, in which a library that several processes share counts once."""
    found = {}
    for depth, name in enumerate(["web", "worker", "children"]):
        with suppress(psutil.Error):
            found[name] = sum(each.memory_full_info().pss for each in service.descendants(depth)) / 1e6
    return found | {"all": sum(found.values())}


def watch_memory(folder: Path, articles: int, a_day: int) -> Iterator[tuple[int, dict[str, float]]]:
    """Recent articles are held in memory on purpose, so the site's clock is moved on for them to age."""
    with Deployment(folder, **SETTINGS) as site, Press() as press:
        site.add_feeds(press.feeds)
        site.add_user("reader")
        server = site.start("serve")
        site.wait_for_pages()
        reader = Visitor(site, "reader")
        wait_until(lambda: not site.count("ingest_source WHERE last_checked IS NULL"), "the first checks")
        while press.published < articles:
            press.days_ahead += 1
            press.publish(min(a_day, articles - press.published))
            (folder / "data" / "days").write_bytes(bytes(press.days_ahead))
            wait_until(lambda: _all_ready(site, press), "the day's articles", seconds=1200)
            reader.read(reader.front_page_links()[0])
            [(pages, size)] = site.sql("SELECT * FROM pragma_page_count, pragma_page_size")
            yield press.published, megabytes(server) | {"database": pages * size / 1e6}


def _all_ready(site: Deployment, press: Press) -> bool:
    return site.count("ingest_listing") >= press.published and not site.count(
        "ingest_article WHERE stage < 4"
    )
