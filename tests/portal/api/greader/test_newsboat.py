"""The real Newsboat against a live site, set up with the lines that the Connect page gives."""

import os
import re
import select
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from html import unescape

import pytest

from portal.editions import actions
from profiles.marks import marked
from tests.support.needs import need_program
from tests.support.news import CHEESE, COMET, FERRY
from tests.support.servers import wait_until
from tests.support.site import publish

pty = pytest.importorskip("pty")


class Newsboat:
    def __init__(self, folder, configuration):
        self.cache = folder / "cache.db"
        (folder / "config").write_text(configuration + "\n")
        (folder / "urls").touch()
        files = ["-C", folder / "config", "-u", folder / "urls", "-c", self.cache]
        self.command = [need_program("newsboat"), *files]
        self.variables = {
            "HOME": str(folder),
            "TERM": "vt100",
            "LANG": "C.UTF-8",
            "LINES": "24",
            "COLUMNS": "80",
        }

    def reload(self):
        command = [*self.command, "-x", "reload", "print-unread"]
        done = subprocess.run(command, env=self.variables, capture_output=True, text=True, timeout=120)
        return done.stdout.strip()

    def cached(self, column):
        with closing(sqlite3.connect(self.cache)) as cache:
            return dict(cache.execute(f"SELECT title, {column} FROM rss_item"))

    @contextmanager
    def on_screen(self):
        """Gives a function that presses keys, and waits for a text on the screen or for a condition."""
        ours, theirs = pty.openpty()
        process = subprocess.Popen(
            self.command, env=self.variables, stdin=theirs, stdout=theirs, stderr=theirs
        )

        def press(keys, until):
            screen = bytearray()

            def has_happened():
                while select.select([ours], [], [], 0)[0]:
                    screen.extend(os.read(ours, 65536))
                return until() if callable(until) else until.encode() in screen

            os.write(ours, keys.encode())
            wait_until(has_happened, f"Newsboat to act on {keys!r}", seconds=60)

        try:
            yield press
        finally:
            process.kill()
            process.wait()
            os.close(ours)
            os.close(theirs)


def test_newsboat_signs_in_lists_and_syncs_both_ways(live_server, client, reader, settings, tmp_path):
    ferry, comet = publish(*FERRY), publish(*COMET, hours_ago=1)
    publish(*CHEESE, hours_ago=2)
    settings.PUBLIC_URL = live_server.url
    client.force_login(reader)
    page = client.post("/connect/", {"name": "Newsboat"}).text
    configuration = unescape(re.search(r'<pre id="newsboat"[^>]*>(.*?)</pre>', page, re.S)[1])
    assert "feedhq-show-special-feeds no" in configuration  # or it would call an outside host
    newsboat = Newsboat(tmp_path, configuration)

    assert newsboat.reload() == "3 unread articles"
    assert "Binoculars" in newsboat.cached("content")[COMET[0]]
    actions.mark_read(reader, [comet.pk])
    assert newsboat.reload() == "2 unread articles"
    assert newsboat.cached("unread") == {FERRY[0]: 1, COMET[0]: 0, CHEESE[0]: 1}

    def articles(kind):
        return set(marked(reader, kind).values_list("article", flat=True))

    with newsboat.on_screen() as press:
        press("", until="Gazette")
        press("\r", until="fares")
        press("\x05", until="Flags")
        press("s\r", until=lambda: articles("saved") == {ferry.pk})
        press("N", until=lambda: articles("read") == {ferry.pk, comet.pk})
        press("N", until=lambda: articles("read") == {ferry.pk})
        press("A", until=lambda: len(articles("read")) == 3)
    assert list(reader.events.values_list("article", "kind")) == [(ferry.pk, "save")]
