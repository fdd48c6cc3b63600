"""A small site that has been read, as one file: made afresh, or as the first release stored it."""

from pathlib import Path

from benchmarks.faults.press import Press
from tests.support.deployment import Deployment, Visitor

STORED_SITE = Path(__file__).with_name("stored_site.sqlite3.gz")
ARTICLES, SAVED, FOLLOWED = 12, 0, 3


def article_id(site, number):
    return site.sql(f"SELECT id FROM ingest_article WHERE url LIKE '%/{number}.html'")[0][0]


def make_small_site(folder):
    """Returns the bytes of its backup."""
    with Deployment(folder) as site, Press() as press:
        press.publish(ARTICLES)
        site.add_feeds(press.feeds)
        site.add_user("admin", "admin")
        site.add_user("reader")
        site.run("refresh")
        site.run("users", "token", "reader")
        site.start("serve")
        site.wait_for_pages()
        reader, saved, followed = Visitor(site, "reader"), article_id(site, SAVED), article_id(site, FOLLOWED)
        reader.read(f"/articles/{saved}/")
        for action in (f"{saved}/save", f"{followed}/follow", f"{followed}/more"):
            reader.post(f"/articles/{action}/")
        site.sql("UPDATE ingest_source SET paused = TRUE")  # so that opening it fetches nothing
        return Path(site.run("backup", folder).strip()).read_bytes()
