import os
import tempfile

import click

HOST = "127.0.0.1"


@click.command(epilog="Example: nutgraf demo --port 8081")
@click.option("--port", type=click.IntRange(0, 65535), default=8001, show_default=True)
def demo(port: int) -> None:
    """Serve a separate site of invented news, with no network.

    It is made afresh at each start, and touches neither your own site's data nor its settings.
    """
    with tempfile.TemporaryDirectory(prefix="nutgraf-demo-", ignore_cleanup_errors=True) as folder:
        _leave_the_real_site(folder)
        from portal.cli.serving import listen, serve_site
        from portal.pipeline.processes import stop_on_sigterm
        from portal.site import open_site

        stop_on_sigterm()
        listen(HOST, port).close()  # a port that is taken is named before the wait, not after it
        click.echo("Reading the sample edition…", err=True)
        open_site()
        from portal.demo.building import build_demo

        build_demo()
        serve_site(HOST, port, _greeting)


def _leave_the_real_site(folder: str) -> None:
    for name in list(os.environ):
        if name.startswith("NUTGRAF_") or name in ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE"):
            del os.environ[name]
    os.environ.update(NUTGRAF_DATA_DIR=folder, NUTGRAF_DEMO="1")


def _greeting(port: int) -> str:
    return f"The demo is at http://{HOST}:{port}/demo/\nCtrl-C stops it, and forgets all that you did in it."
