"""Running the web server, and the workers beside it."""

import gc
import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from ipaddress import ip_address
from typing import Any

import click
from django.conf import settings

from portal.pipeline.memory import return_free_memory
from portal.pipeline.processes import stop_on_sigterm, supervise, usable_cores
from portal.site import open_site
from summarizer.errors import Refusal

# Each has a connection to the database, which takes a few megabytes.
WAITRESS_THREADS, GUNICORN_THREADS = 6, 4
WARM_SECONDS = 10
# The address of a front page's next part carries a cursor.
LONGEST_REQUEST_LINE = 8190


def serve_site(
    host: str | None, port: int | None, greeting: Callable[[int], str] | None = None, workers: bool = True
) -> None:
    """`greeting` gives, for the port, the lines to print once the site is up."""
    open_site()
    listener = listen(settings.HOST if host is None else host, settings.PORT if port is None else port)
    from portal.reader.accounts.owner import owner_greeting

    # Links in mail name the port, and the workers that write them inherit the environment.
    settings.PORT = listener.getsockname()[1]
    os.environ["NUTGRAF_PORT"] = str(settings.PORT)
    lines = (greeting or owner_greeting)(settings.PORT)
    if settings.REDIS_URL and sys.platform != "win32":
        click.echo(lines)
        _serve_with_gunicorn(listener)
        return
    stop_on_sigterm()
    with suppress(KeyboardInterrupt), _workers() if workers and not settings.REDIS_URL else nullcontext():
        server = _waitress(listener)
        _keep_warm()
        click.echo(lines)
        server.run()


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda choice: choice[0] != socket.AF_INET)
        if not ip_address(address[0]).is_loopback and not settings.PUBLIC_URL:
            click.echo(
                "Other machines will be refused until NUTGRAF_PUBLIC_URL is the address that people type, "
                f"such as http://{socket.gethostname()}:{port}.",
                err=True,
            )
        return socket.create_server(address[:2], family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = (getattr(error, "strerror", None) or "not a host's name").partition(" (")[0]
        raise Refusal(f"Cannot serve on {host}:{port}: {cause}. Choose another --host or --port.") from error


@contextmanager
def _workers() -> Iterator[None]:
    stopping = threading.Event()
    commands = [("portal.pipeline.crew:work_for_ever",)]
    supervisor = threading.Thread(target=supervise, args=(commands, stopping), name="supervisor")
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _warm_application() -> Any:
    """Loads what the first reader would otherwise wait for."""
    from django.urls import reverse

    from portal.wsgi import application

    reverse("front")
    _warm_window()
    gc.freeze()
    return application


def _warm_window() -> None:
    from django.db import connection

    from portal.editions.window import current_window
    from portal.pipeline.jobs import reporting_failure

    with reporting_failure("Loading the recent stories"):
        current_window()
    connection.close()


def _keep_warm() -> None:
    """Otherwise the morning's first reader would wait while the night's articles were loaded."""

    def loop() -> None:
        while True:
            time.sleep(WARM_SECONDS)
            _warm_window()
            # Finished requests refer to themselves, and to windows that have since been replaced.
            gc.collect()
            return_free_memory()

    threading.Thread(target=loop, name="window", daemon=True).start()


def _waitress(listener: socket.socket) -> Any:
    from waitress.server import create_server

    return create_server(
        _warm_application(),
        sockets=[listener],
        threads=WAITRESS_THREADS,
        connection_limit=400,
        ident="Nutgraf",
        max_request_body_size=settings.MOST_REQUEST_BYTES,
        clear_untrusted_proxy_headers=False,  # portal.proxy decides whom to believe
    )


def _serve_with_gunicorn(listener: socket.socket) -> None:
    from gunicorn.app.base import BaseApplication

    loggers = {
        name: {"level": "WARNING", "propagate": True} for name in ("gunicorn.error", "gunicorn.access")
    }
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": settings.PROCESSES or min(max(usable_cores(), 2), 4),
        "threads": GUNICORN_THREADS,
        "preload_app": True,
        "graceful_timeout": 5,
        "limit_request_line": LONGEST_REQUEST_LINE,
        "logconfig_dict": {**settings.LOGGING, "loggers": loggers},
        "post_fork": lambda _server, _worker: _keep_warm(),
        "control_socket_disable": True,
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name in options.keys() & self.cfg.settings.keys():
                self.cfg.set(name, options[name])

        def load(self) -> Any:
            return _warm_application()

    Server().run()
