"""Running the web server, and the workers beside it."""

import threading
import time
from collections.abc import Callable

import click
import waitress

from portal.site import open_site


def serve_site(
    host: str, port: int, greeting: Callable[[int], str] | None = None, workers: bool = True
) -> None:
    """`greeting` gives, for the port, the lines to print once the site is up."""
    open_site()
    from portal.reader.accounts.owner import owner_greeting
    from portal.wsgi import application

    if workers:
        threading.Thread(target=_work, daemon=True).start()
    click.echo((greeting or owner_greeting)(port))
    waitress.serve(application, host=host, port=port)


def _work() -> None:
    from portal.pipeline.refresh import refresh

    while True:
        refresh()
        time.sleep(1)
