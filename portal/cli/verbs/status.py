import json

import click

from portal.site import open_site


@click.command(epilog="Example: nutgraf status --json")
@click.option("--json", "as_json", is_flag=True, help="Print the counts as one JSON object.")
@click.option("--alive", is_flag=True, help="Print nothing, and fail unless the workers are running.")
def status(as_json: bool, alive: bool) -> None:
    """Count the site's sources, articles and stories."""
    open_site()
    from portal.pipeline import status as site

    if alive:
        if not site.workers_alive():
            raise click.ClickException("No worker has been heard from lately. Run nutgraf doctor.")
        return
    if as_json:
        click.echo(json.dumps(site.counts()))
        return
    facts = site.counts() | {
        "set_aside": site.backlog().set_aside,
        "articles_an_hour": f"{site.articles_an_hour():.1f}",
        "database": site.written_size(site.disk_use().database_bytes),
        "workers": "running" if site.workers_alive() else "not running",
    }
    for name, fact in facts.items():
        click.echo(f"{name.replace('_', ' ')}: {fact}")
