import sys

import click

from portal.site import open_site


@click.group(epilog="Example: nutgraf users add desk --role editor")
def users() -> None:
    """Manage accounts."""


@users.command(epilog="Example: nutgraf users add desk --role editor --password-stdin < password.txt")
@click.argument("name")
@click.option(
    "--role", type=click.Choice(["reader", "editor", "admin"], case_sensitive=False), default="reader"
)
@click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input instead of asking."
)
def add(name: str, role: str, password_stdin: bool) -> None:
    """Add an account."""
    open_site()
    from profiles.accounts import create_account
    from profiles.roles import Role

    if password_stdin:
        password = sys.stdin.readline().rstrip("\r\n")
    else:
        password = click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    create_account(name, password, Role[role.upper()])
    click.echo(f"Added the {role} {name}.")
