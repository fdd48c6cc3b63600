import click

QUEUES = ("fetch", "cpu", "stories")


@click.command(epilog="Example: nutgraf worker --queue cpu --processes 8")
@click.option(
    "--queue",
    "queues",
    type=click.Choice(QUEUES),
    multiple=True,
    default=QUEUES,
    help="Serve only this queue; may be repeated. By default, all.",
)
@click.option("--processes", type=click.IntRange(1, 256), help="How many extract. By default, one a core.")
def worker(queues: tuple[str, ...], processes: int | None) -> None:
    """Run Celery workers for a site that has REDIS_URL."""
    from portal.cli.scale_out import run_workers

    run_workers(queues, processes)
