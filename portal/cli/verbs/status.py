import json

import click

from portal.site import open_site


@click.command(epilog="Example: nutgraf status --json")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def status(as_json: bool) -> None:
    """Count the site's sources, articles and stories."""
    open_site()
    from portal.pipeline.status import counts

    found = counts()
    lines = (f"{name.replace('_', ' ')}: {count}" for name, count in found.items())
    click.echo(json.dumps(found) if as_json else "\n".join(lines))
