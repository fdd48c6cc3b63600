"""What one source check, one page and one read cost, on PostgreSQL. Run: python -m benchmarks.costs BACKUP

Linux only. Each figure is the CPU time of Nutgraf's processes and of the database, for one of many.
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click
import psutil

from benchmarks.faults.press import Press
from tests.support.deployment import Deployment, Service, Visitor
from tests.support.servers import Postgres, Redis

READERS, READS_EACH, SOURCES = 5, 40, 500


def cpu_seconds(processes: list[psutil.Process]) -> float:
    """With that of the children that they have outlived."""
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def show_cost(what: str, count: int, do: Callable[[], object], service: Service, postgres: Postgres) -> None:
    def used() -> tuple[float, float]:
        server = psutil.Process(int((postgres.folder / "data/postmaster.pid").read_text().split()[0]))
        return cpu_seconds(service.family()), cpu_seconds([server, *server.children()])

    before = used()
    do()
    own, database = (1000 * (after - earlier) / count for earlier, after in zip(before, used(), strict=True))
    click.echo(f"{what}: {own:.1f} ms, and {database:.1f} ms in PostgreSQL")


def measure_reading(site: Deployment, postgres: Postgres) -> None:
    def stored_bytes() -> int:
        tables = ("profiles_event", "profiles_mark", "profiles_storedprofile")
        return sum(
            site.sql(f"SELECT COALESCE(SUM(pg_column_size(t.*)), 0) FROM {name} t")[0][0] for name in tables
        )

    def read() -> None:
        for reader, unread in links.items():
            for link in unread:
                reader.read(link)

    web = site.start("serve")
    site.wait_for_pages()
    newest = site.sql(f"SELECT id FROM ingest_article ORDER BY published DESC LIMIT {READERS * READS_EACH}")
    links = {}
    for number in range(READERS):
        site.add_user(f"costs{number}")
        links[Visitor(site, f"costs{number}")] = [f"/articles/{row[0]}/" for row in newest[number::READERS]]
    before = stored_bytes()
    show_cost("an article's page and its read", len(newest), read, web, postgres)
    click.echo(f"a reader of {READS_EACH} articles: {(stored_bytes() - before) / READERS / 1000:.0f} kB")
    show_cost("a front page", READERS * 40, lambda: [each.get("/") for each in [*links] * 40], web, postgres)
    web.kill()


def measure_checking(site: Deployment, postgres: Postgres) -> None:
    def check_all() -> None:
        site.sql("UPDATE ingest_source SET next_check = '2000-01-01' WHERE NOT paused")
        site.wait_for("ingest_source WHERE next_check > '2001-01-01' AND NOT paused", SOURCES)

    with Press() as press:
        press.publish(20)
        feed = press.routes["/feed0.xml"][2]
        site.add_feeds(
            [press.serve(f"/{number}.xml", feed, headers={"ETag": '"1"'}) for number in range(SOURCES)]
        )
        site.start("beat")
        worker = site.start("worker", "--queue", "fetch")
        check_all()
        time.sleep(2)
        show_cost("a check that finds nothing new", SOURCES, check_all, worker, postgres)


@click.command()
@click.argument("backup", type=click.Path(exists=True, dir_okay=False))
def main(backup: str) -> None:
    """BACKUP is of a site with recent articles. Nothing is fetched from its sources."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres() as postgres,
        Redis() as redis,
        Deployment(Path(folder), DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url) as site,
    ):
        site.run("restore", backup)
        [(size,)] = site.sql("SELECT pg_database_size(current_database()) - pg_database_size('postgres')")
        click.echo(f"an article: {size / site.count('ingest_article') / 1000:.0f} kB")
        site.sql("UPDATE ingest_source SET paused = TRUE")
        site.sql("UPDATE ingest_article SET picture_due = NULL, page_retry = NULL, stage = 4")
        site.sql("ANALYZE")
        measure_reading(site, postgres)
        measure_checking(site, postgres)


if __name__ == "__main__":
    main()
