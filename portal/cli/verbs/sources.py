from typing import IO

import click

from portal.site import open_site


@click.group(epilog="Example: nutgraf sources add https://example.org/feed.xml")
def sources() -> None:
    """Add the feeds that the site reads."""


@sources.command("import", epilog="Example: nutgraf sources import subscriptions.opml")
@click.argument("file", type=click.File("rb"))
def import_(file: IO[bytes]) -> None:
    """Add the feeds of an OPML file."""
    open_site()
    from categorizer.filing import label_source
    from ingest.opml import parse_opml
    from ingest.sources import add_source

    for outline in parse_opml(file.read()):
        label_source(add_source(outline.url, outline.title)[0], outline.folders)
