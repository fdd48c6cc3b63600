import shutil
from functools import partial

import click

from portal.site import open_site

WIDEST = 100


@click.command(epilog="Example: nutgraf briefing ada --stories 5")
@click.argument("name")
@click.option("--stories", type=click.IntRange(1, 200), default=20, show_default=True, help="How many.")
@click.option("--category", default="", help="Only the stories of this category.")
def briefing(name: str, stories: int, category: str) -> None:
    """Print a reader's front page. Nothing is marked as read."""
    open_site()
    from portal.api.delivery.plain_text import story_lines
    from portal.editions.edition import Edition
    from portal.editions.front_page import Section, front_page
    from portal.links import absolute_url
    from profiles.accounts import account_named

    edition = Edition(account_named(name))
    section = Section(category and edition.lists.name_of(edition.lists.id_of(category)))
    cards = front_page(edition, section, size=stories).cards
    if not cards:
        click.echo("Nothing is unread." if edition.window.stories else "No recent news. Run nutgraf refresh.")
    width = min(max(shutil.get_terminal_size().columns, 20), WIDEST)
    for line in story_lines(cards, absolute_url(""), width, partial(click.style, bold=True)):
        click.echo(line)
