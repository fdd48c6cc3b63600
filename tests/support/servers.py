"""A PostgreSQL and a Redis of one's own, on free ports of loopback, that may be killed and restarted."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import psycopg2
import redis

from tests.support.needs import need_program

SERVER_PASSWORD = "0f1e2d3c4b5a69788796"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=120, ignoring=()):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except ignoring:
            pass
        time.sleep(0.1)
    raise TimeoutError(f"Waited {seconds} seconds for {what}.")


class Server:
    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="nutgraf-server-"))
        self.prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def restart(self):
        self.crash()
        self.start()


class Postgres(Server):
    def __init__(self):
        # Debian keeps the server's programs off the PATH.
        installed = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")), reverse=True)
        self.programs = Path(need_program("pg_ctl", *installed)).resolve().parent
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        (self.folder / "password").write_text(SERVER_PASSWORD)
        access = ["--username=nutgraf", "--pwfile=password", "--auth=password"]
        self._run("initdb", *access, "--encoding=UTF8", "--no-locale", "--no-sync")

    def start(self):
        # Without fsync it still keeps every commit through a crash of its own, though not of the machine.
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c fsync=off"
        self._run("pg_ctl", "start", "--log=log", "--timeout=120", f"--options={options}")

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def url(self, name):
        return f"postgres://nutgraf:{SERVER_PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self, name=None):
        name = name or f"site_{uuid4().hex}"
        with closing(psycopg2.connect(self.url("postgres"))) as connection:
            connection.autocommit = True
            connection.cursor().execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self.programs / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)


class Redis(Server):
    def __init__(self, arguments=("--requirepass", SERVER_PASSWORD)):
        self.command = [need_program("redis-server"), *arguments, "--bind", "127.0.0.1"]

    @property
    def url(self):
        return f"redis://:{SERVER_PASSWORD}@127.0.0.1:{self.port}/0"

    def start(self):
        command = [*self.command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        with redis.Redis.from_url(self.url) as client:
            wait_until(client.ping, "Redis", ignoring=redis.RedisError)

    def crash(self):
        self.process.kill()
        self.process.wait()

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()
