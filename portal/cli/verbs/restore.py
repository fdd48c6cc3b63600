from pathlib import Path

import click

from portal.site import start_django


@click.command(epilog="Example: nutgraf restore /var/backups/nutgraf.sqlite3")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Replace a site that is not empty, keeping a copy of it.")
def restore(file: Path, replace: bool) -> None:
    """Make this site what a backup holds, on either database."""
    start_django()
    from portal.pipeline import backups, status

    if kept := backups.restore(file, replace):
        click.echo(f"The site as it was is kept in {kept}.")
    counts = status.counts()
    click.echo(f"Restored. Sources: {counts['sources']}. Articles: {counts['articles']}.")
