from pathlib import Path

import click

from portal.site import open_site


@click.command(epilog="Example: nutgraf backup /var/backups/nutgraf.sqlite3")
@click.argument("file", type=click.Path(path_type=Path), default=".")
@click.option("--replace", is_flag=True, help="Write over FILE if it exists.")
def backup(file: Path, replace: bool) -> None:
    """Copy the whole site to one file, while it runs.

    Given a folder, or nothing, it names the file by the date and time. It prints the name.
    """
    open_site()
    from django.utils import timezone

    from portal.pipeline.backups import back_up

    if file.is_dir():
        file /= f"nutgraf-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    if file.exists() and not (replace and file.is_file()):
        raise click.ClickException(f"{file} exists. Name another file, or add --replace.")
    back_up(file)
    click.echo(file)
