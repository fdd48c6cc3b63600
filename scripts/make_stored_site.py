"""Makes the stored site that the tests open. Run from the checkout: python -m scripts.make_stored_site

The file stands for the databases that people have. Once a version is released, never make its file again:
give a later format a file of its own.
"""

import gzip
import tempfile
from pathlib import Path

from benchmarks.faults.press import Press
from tests.support.deployment import Deployment, Visitor
from tests.support.stored_site import STORED_SITE

ARTICLES = 12

with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder)) as site, Press() as press:
    press.publish(ARTICLES)
    site.add_feeds(press.feeds)
    site.add_user("admin", "admin")
    site.add_user("reader")
    site.run("refresh")
    site.run("users", "token", "reader")
    server = site.start("serve")
    site.wait_for_pages()
    reader = Visitor(site, "reader")
    [(saved,)] = site.sql("SELECT id FROM ingest_article WHERE url LIKE '%/0.html'")
    [(followed,)] = site.sql("SELECT id FROM ingest_article WHERE url LIKE '%/3.html'")
    reader.read(f"/articles/{saved}/")
    for action in (f"{saved}/save", f"{followed}/follow", f"{followed}/more"):
        reader.post(f"/articles/{action}/")
    server.kill()
    # So that a test which opens it fetches nothing.
    site.sql("UPDATE ingest_source SET paused = TRUE")
    site.run("backup", backup := Path(folder, "backup.sqlite3"))
    STORED_SITE.write_bytes(gzip.compress(backup.read_bytes(), mtime=0))
