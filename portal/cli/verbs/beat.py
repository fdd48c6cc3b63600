import click


@click.command(epilog="Example: nutgraf beat")
def beat() -> None:
    """Run Celery's clock. It wakes the workers of a site that has REDIS_URL."""
    from portal.cli.scale_out import run_beat

    run_beat()
