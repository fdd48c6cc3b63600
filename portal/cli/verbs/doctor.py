import click

from portal.site import start_django

COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}


@click.command(epilog="Example: nutgraf doctor")
def doctor() -> None:
    """Name what is wrong with this set-up. The exit status is 1 if anything is."""
    start_django()
    from portal.pipeline.doctor import Verdict, examine

    healthy = True
    for verdict, text in examine():
        click.echo(f"{click.style(f'{verdict.value:8}', fg=COLOURS[verdict.value])} {text}")
        healthy &= verdict != Verdict.PROBLEM
    raise click.exceptions.Exit(0 if healthy else 1)
