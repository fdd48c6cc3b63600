import click

from portal.site import open_site


@click.command(epilog="Example: nutgraf refresh --force")
@click.option("--force", is_flag=True, help="Check every source, except any that asked us to wait.")
def refresh(force: bool) -> None:
    """Check the sources that are due, and wait for their articles."""
    open_site()
    from portal.pipeline.refresh import refresh as run

    run(force)
