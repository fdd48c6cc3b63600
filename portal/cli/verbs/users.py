import sys
from typing import TYPE_CHECKING

import click

from portal.site import open_site

if TYPE_CHECKING:
    from profiles.models import User

ROLE = click.Choice(["reader", "editor", "admin"], case_sensitive=False)


@click.group(epilog="Example: nutgraf users add desk --role editor")
def users() -> None:
    """Manage accounts."""


@users.command(epilog="Example: nutgraf users add desk --role editor --password-stdin < password.txt")
@click.argument("name")
@click.option("--role", type=ROLE, default="reader", show_default=True)
@click.option("--email", default="", help="Where to send a link if the password is forgotten.")
@click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input instead of asking."
)
def add(name: str, role: str, email: str, password_stdin: bool) -> None:
    """Add an account."""
    open_site()
    from profiles.accounts import create_account
    from profiles.roles import Role

    if password_stdin:
        password = sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n")
    else:
        password = click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    user = create_account(name, password, Role[role.upper()], email)
    click.echo(f"Added the {role} {user.username}.")


@users.command(epilog="Example: nutgraf users reset desk")
@click.argument("name")
@click.option(
    "--port", type=click.IntRange(1, 65535), help="The site's port, if NUTGRAF_PORT does not give it."
)
def reset(name: str, port: int | None) -> None:
    """Print a link that sets a new password. It works once, for three days."""
    open_site()
    from portal.reader.accounts.resetting import reset_link

    click.echo(reset_link(_active_account(name), port))


@users.command(epilog='Example: nutgraf users token desk --label "Nightly script"')
@click.argument("name")
@click.option("--label", default="Command line", show_default=True, help="What the token is for.")
def token(name: str, label: str) -> None:
    """Print a new token for the API or a feed app. Its owner can revoke it at /connect/."""
    open_site()
    from portal.api.tokens import issue_token

    click.echo(issue_token(_active_account(name), label))


@users.command("role", epilog="Example: nutgraf users role desk admin")
@click.argument("name")
@click.argument("role", type=ROLE)
def change_role(name: str, role: str) -> None:
    """Change an account's role."""
    open_site()
    from portal.desk.changes import changing
    from portal.desk.people.editing import set_role
    from profiles.accounts import account_named
    from profiles.roles import Role

    user = account_named(name)
    with changing(None) as change:
        set_role(change, user, Role[role.upper()])
    click.echo(f"{user.username} now has the role of {role}.")


@users.command("list", epilog="Example: nutgraf users list")
def list_() -> None:
    """Print each account's name and role."""
    open_site()
    from profiles.models import User

    for user in User.objects.order_by("-role", "username"):
        click.echo(f"{user.username}\t{user.get_role_display()}" + ("" if user.is_active else "\tsuspended"))


def _active_account(name: str) -> User:
    from profiles.accounts import account_named

    user = account_named(name)
    if not user.is_active:
        raise click.ClickException(
            f"{user.username} is suspended. An admin can restore them at /desk/people/."
        )
    return user
