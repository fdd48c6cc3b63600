import click

from portal.site import open_site


@click.group(epilog="Example: nutgraf articles export > articles.jsonl")
def articles() -> None:
    """Take the site's articles out."""


@articles.command(epilog="Example: nutgraf articles export > articles.jsonl")
def export() -> None:
    """Print every article as a line of JSON."""
    open_site()
    from portal.cli.jsonl import write_record
    from stories.models import Membership

    columns = {name: f"article__{name}" for name in ("id", "url", "title", "text", "published")}
    columns |= {"category": "article__filing__category__name", "story": "story"}
    for row in Membership.objects.order_by("article").values_list(*columns.values()).iterator(200):
        write_record(dict(zip(columns, row, strict=True)))
