import click

from portal.site import open_site

SEEN_BY_ALL = "Every reader of this site will see the articles of the sources that you add."


@click.group(epilog="Example: nutgraf sources add https://example.org/feed.xml")
def sources() -> None:
    """Add, list and export what the site reads."""


@sources.command(epilog="Example: nutgraf sources add example.org/sport --category sport")
@click.argument("url")
@click.option("--category", help="Label it, if all its articles belong to one category.")
def add(url: str, category: str | None) -> None:
    """Add a feed, a site, a news sitemap or a section page.

    A page stands for the feed that it names, or else for its own links to articles.
    The address is checked now, and is not kept if it does not work.
    """
    open_site()
    from django.conf import settings

    from categorizer.current import current_lists
    from ingest.trial import add_and_check
    from portal.desk.changes import changing
    from portal.desk.editors.aspects import SOURCE_LABEL
    from portal.desk.sources.editing import note_additions
    from portal.pipeline.subscriptions import Outcome

    label = current_lists().id_of(category) if category else None
    source, is_new = add_and_check(url, settings.FETCH_POLICY)
    name = source.title or source.host
    with changing(None, f"Labelled the source “{name}”") as change:
        if is_new:
            note_additions(change, Outcome(added=[source]))
        if label:
            change.set(SOURCE_LABEL, source.pk, label)
    if is_new:
        click.echo(f"Added “{name}”. Articles listed: {source.listings.count()}.")
        click.echo(SEEN_BY_ALL, err=True)
    else:
        click.echo(f"“{name}” is already a source.")


@sources.command("import", epilog="Example: nutgraf sources import subscriptions.opml")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
def import_(file: str) -> None:
    """Add the feeds of an OPML file. A folder named like a category labels its feeds.

    Nothing is fetched until `serve` or `refresh` runs.
    """
    open_site()
    from tqdm import tqdm

    from ingest.opml import MOST_BYTES
    from portal.desk.changes import changing
    from portal.desk.sources.editing import note_additions
    from portal.pipeline.subscriptions import subscribe, wishes_in_opml
    from summarizer.errors import naming

    name = click.format_filename(file)
    with naming(name), click.open_file(file, "rb") as opened:
        wishes = wishes_in_opml(opened.read(MOST_BYTES + 1))
    outcome = subscribe(tqdm(wishes, unit=" feeds", delay=1, leave=False, disable=None))
    with changing(None) as change:
        note_additions(change, outcome)
    for reason in outcome.skipped:
        click.echo(f"{name}: skipped {reason}", err=True)
    click.echo(outcome)
    if outcome.added:
        click.echo(SEEN_BY_ALL, err=True)
    elif not outcome.known:
        raise SystemExit(1)


@sources.command("list", epilog="Example: nutgraf sources list | grep ^failing")
def list_() -> None:
    """Print the sources. Tabs part the state, category, name, address and last error."""
    open_site()
    from django.utils import timezone

    from ingest.models import Source
    from portal.pipeline.source_health import state_of
    from portal.pipeline.subscriptions import category_names

    now, categories = timezone.now(), category_names()
    for source in Source.objects.order_by("title", "pk"):
        cells = (
            state_of(source, now),
            categories.get(source.pk, "general"),
            source.title,
            source.url,
            source.error,
        )
        click.echo("\t".join(cells).rstrip())


@sources.command(epilog="Example: nutgraf sources export > subscriptions.opml")
def export() -> None:
    """Print the sources as OPML, with a folder for each category."""
    open_site()
    from portal.pipeline.subscriptions import export_opml

    click.echo(export_opml(), nl=False)
