import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks.faults.kills import start_default, start_scaled_out
from benchmarks.faults.memory import watch_memory
from benchmarks.faults.run import run_faults
from tests.support.deployment import Deployment
from tests.support.servers import Postgres, Redis


@click.group()
def main() -> None:
    """Long runs of a real site on loopback."""


@main.command()
@click.argument("mode", type=click.Choice(["default", "celery"]))
@click.option("--articles", default=2000, show_default=True)
@click.option("--faults", "count", default=20, show_default=True)
def kills(mode: str, articles: int, count: int) -> None:
    """Ingest through kills and restarts while readers click. Fails if anything was harmed."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if mode == "default":
            site = stack.enter_context(Deployment(folder))
            faults = start_default(site)
        else:
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            addresses = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            site = stack.enter_context(Deployment(folder, **addresses))
            faults = start_scaled_out(site, postgres, redis)
        outcome = run_faults(site, faults, articles, count)
        click.echo(site.log.read_text(), err=True)
    click.echo(f"{articles} articles, {count} faults, {outcome.reads_acknowledged} reads acknowledged")
    click.echo(f"all readable {outcome.seconds_after_last_fault:.0f} s after the last fault")
    for name, found in outcome.harm.items():
        click.echo(f"{name}: {found}")
    sys.exit(any(outcome.harm.values()))


@main.command()
@click.option("--articles", default=10_000, show_default=True)
@click.option("--a-day", type=click.IntRange(1, 2000), default=1000, show_default=True)
def memory(articles: int, a_day: int) -> None:
    """Print the default set-up's memory after each day's articles, keeping five days' worth."""
    with tempfile.TemporaryDirectory() as folder:
        for count, used in watch_memory(Path(folder), articles, a_day):
            click.echo(
                f"{count:6} articles, in MB: " + ", ".join(f"{name} {used[name]:.0f}" for name in used)
            )


main(prog_name="python -m benchmarks.faults")
