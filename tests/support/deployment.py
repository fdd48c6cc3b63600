"""A site that runs as its operator would run it, seen from outside."""

import json
import os
import re
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress
from html import escape, unescape

import psutil
import psycopg2
import requests

from tests.support.command import NUTGRAF, environment, nutgraf
from tests.support.servers import SERVER_PASSWORD, free_port, wait_until

PASSWORD = "three quiet herons"


class Service:
    """A long-running command, in a process group of its own."""

    def __init__(self, command, variables, log):
        self.command, self.variables, self.log = command, variables, log
        self.start()

    def start(self):
        with self.log.open("a") as output:
            self.process = subprocess.Popen(
                self.command,
                env=environment(**self.variables),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def descendants(self, depth):
        """The live processes that many generations down."""
        found = [psutil.Process(self.process.pid)]
        for _ in range(depth):
            found = [child for parent in found for child in parent.children()]
        return [process for process in found if process.status() != psutil.STATUS_ZOMBIE]

    def family(self):
        """Every live process that it started, orphans included."""
        found = []
        for process in psutil.process_iter():
            with suppress(OSError, psutil.Error):
                if os.getpgid(process.pid) == self.process.pid and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found

    def signal_all(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def kill(self):
        self.signal_all(signal.SIGKILL)
        self.process.wait()


class Deployment:
    def __init__(self, folder, **variables):
        folder.mkdir(exist_ok=True)
        self.folder, self.log, self.services = folder, folder / "log", []
        self.variables = {
            "NUTGRAF_DATA_DIR": folder / "data",
            "NUTGRAF_PORT": free_port(),
            "NUTGRAF_FETCH_ALLOW": "127.0.0.0/8",
            "NUTGRAF_FETCH_DELAY": 0,
            "DATABASE_URL": "",
            "REDIS_URL": "",
        } | variables
        self.url = f"http://127.0.0.1:{self.variables['NUTGRAF_PORT']}"
        self.sqlite = folder / "data" / "nutgraf.sqlite3"

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        for service in self.services:
            service.kill()
        if error and self.log.exists():
            error.add_note(f"The site's log ends:\n{self.log.read_text()[-6000:]}")

    def begin_with(self, database):
        self.sqlite.parent.mkdir(mode=0o700)
        self.sqlite.write_bytes(database)

    def attempt(self, *arguments, stdin=""):
        return nutgraf(*arguments, stdin=stdin, **self.variables)

    def run(self, *arguments, stdin=""):
        done = self.attempt(*arguments, stdin=stdin)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, *arguments):
        self.services.append(Service([*NUTGRAF, *arguments], self.variables, self.log))
        return self.services[-1]

    def wait_for_pages(self):
        wait_until(lambda: requests.get(f"{self.url}/healthz", timeout=60).ok, "the site", ignoring=OSError)

    def add_feeds(self, urls):
        """Records them without fetching them."""
        outlines = "".join(f'<outline type="rss" xmlUrl="{escape(url)}"/>' for url in urls)
        opml = self.folder / "feeds.opml"
        opml.write_text(f'<opml version="2.0"><body>{outlines}</body></opml>')
        self.run("sources", "import", opml)

    def add_user(self, name, role="reader"):
        self.run("users", "add", name, "--role", role, "--password-stdin", stdin=PASSWORD)

    def sql(self, statement):
        url = self.variables["DATABASE_URL"]
        opened = (
            psycopg2.connect(url, password=SERVER_PASSWORD)
            if url
            else sqlite3.connect(self.sqlite, timeout=60)
        )
        with closing(opened) as database:
            cursor = database.cursor()
            cursor.execute(statement)
            rows = cursor.fetchall() if cursor.description else []
            database.commit()
            return rows

    def count(self, rows):
        return self.sql(f"SELECT COUNT(*) FROM {rows}")[0][0]

    def wait_for(self, rows, count=1):
        wait_until(lambda: self.count(rows) >= count, f"{count} of {rows}", seconds=240)


class Visitor:
    """Someone signed in over HTTP, who does what a browser would."""

    def __init__(self, site, name):
        self.url, self.session = site.url, requests.Session()
        self.get("/accounts/login/")
        self.post("/accounts/login/", username=name, password=PASSWORD)

    def get(self, path):
        answer = self.session.get(self.url + path, timeout=90)
        answer.raise_for_status()
        return answer.text

    def post(self, path, **fields):
        fields["csrfmiddlewaretoken"] = self.session.cookies["csrftoken"]
        answer = self.session.post(self.url + path, fields, timeout=90, allow_redirects=False)
        answer.raise_for_status()
        return answer

    def front_page_links(self):
        return sorted(set(re.findall(r'href="(/(?:articles|stories)/\d+/)"', self.get("/"))))

    def read(self, link):
        """Returns the article's id once the site has acknowledged the read."""
        ticket, article = re.search(r'data-ticket="([^"]+)" data-article="(\d+)"', self.get(link)).groups()
        report = json.dumps({"ticket": unescape(ticket), "dwell": 1, "scroll": 100})
        assert self.post("/beacon/", report=report).status_code == 204
        return int(article)
