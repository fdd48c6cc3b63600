import click


@click.command(epilog="Example: nutgraf serve --port 8080")
@click.option("--host", help="The address to listen on. By default NUTGRAF_HOST, or 127.0.0.1.")
@click.option("--port", type=click.IntRange(1, 65535), help="By default NUTGRAF_PORT, or 8000.")
def serve(host: str | None, port: int | None) -> None:
    """Serve the site and, without REDIS_URL, run its workers."""
    from portal.cli.serving import serve_site

    serve_site(host, port)
