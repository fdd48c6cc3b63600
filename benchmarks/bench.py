"""What the rows share. Each part is started when a row first needs it."""

import os
import sys
import time
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path
from tempfile import mkdtemp

import psutil
import requests

from benchmarks.clients import Client, Reader
from benchmarks.corpus import Corpus
from benchmarks.site.folders import Size, built_site, copy_database
from tests.support.deployment import Deployment, Service
from tests.support.servers import free_port, wait_until

WARMING_VISITS = 3
LONGEST_SETTLING = 120


class LiveSite:
    """A copy of a built site under `nutgraf serve`, with its model readers signed in."""

    def __init__(self, deployment: Deployment, size: Size) -> None:
        self.deployment, self.size = deployment, size
        self.server = deployment.start("serve")
        deployment.wait_for_pages()
        self._readers = cycle([Reader(deployment, name) for name in size.model_readers])
        for _ in range(WARMING_VISITS * len(size.model_readers)):
            self.visit()

    def visit(self) -> float:
        return next(self._readers).visit()

    def settle(self) -> None:
        """Waits for the workers' chores to end."""
        deadline = time.monotonic() + LONGEST_SETTLING
        while time.monotonic() < deadline:
            with suppress(psutil.Error):
                before = self._cpu_seconds()
                time.sleep(1)
                if self._cpu_seconds() - before < 0.08:
                    return

    def _cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.server.family())


class Bench(ExitStack):
    """`shelf` holds the built sites, and may outlive the run."""

    def __init__(self, scratch: Path, shelf: Path, size: Size, corpus: Corpus, samples: int) -> None:
        super().__init__()
        self.scratch, self.shelf, self.size, self.corpus, self.samples = scratch, shelf, size, corpus, samples
        self._site: LiveSite | None = None
        self._floor: Client | None = None

    def folder(self) -> Path:
        return Path(mkdtemp(dir=self.scratch))

    def serve(self, size: Size, lifetime: ExitStack) -> LiveSite:
        deployment = lifetime.enter_context(Deployment(self.folder()))
        copy_database(built_site(self.shelf, size, self.corpus), deployment.sqlite)
        os.sync()
        return LiveSite(deployment, size)

    def site(self) -> LiveSite:
        self._site = self._site or self.serve(self.size, self)
        self._site.settle()
        return self._site

    def floor(self) -> Client:
        if not self._floor:
            folder, port, session = self.folder(), free_port(), requests.Session()
            command = [sys.executable, "-m", "benchmarks.floor", str(folder), str(port)]
            self.callback(Service(command, {}, folder / "log").kill)
            url = f"http://127.0.0.1:{port}"
            wait_until(lambda: session.get(f"{url}/sign-in").ok, "the plain page", ignoring=OSError)
            self._floor = Client(url, session)
            for _ in range(20):
                self._floor.ask("/")
        return self._floor

    def stop_servers(self) -> None:
        self.close()
        self._site = self._floor = None
