import click


@click.command(epilog="Example: nutgraf serve --port 8080")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
def serve(host: str, port: int) -> None:
    """Serve the site and, without REDIS_URL, run its workers."""
    from portal.cli.serving import serve_site

    serve_site(host, port)
