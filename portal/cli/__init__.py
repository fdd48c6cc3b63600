"""The `nutgraf` command. Each module of `verbs` is one verb, and imports what it needs only when run."""

import pkgutil
from importlib import import_module
from typing import Any

import click

from portal.cli import verbs


class Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(verbs.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{verbs.__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        from summarizer.errors import Refusal

        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from refusal
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            # Without a context, click prints the one line and no usage text.
            raise click.UsageError(error.format_message()) from error


@click.group(cls=Verbs, epilog="Example: nutgraf serve")
@click.version_option(package_name="nutgraf")
def main() -> None:
    """A news portal that summarises each story for each reader, in the publishers' own sentences."""
    from portal.pipeline.processes import be_frugal

    be_frugal()
