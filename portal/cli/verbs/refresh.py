import threading

import click


@click.command(epilog="Example: nutgraf refresh --force")
@click.option("--force", is_flag=True, help="Check every source, except any that asked us to wait.")
@click.option("--retry", is_flag=True, help="Give the articles that were set aside another chance.")
def refresh(force: bool, retry: bool) -> None:
    """Check the sources that are due, and wait for their articles."""
    from portal.pipeline.processes import stop_on_sigterm
    from portal.site import open_site

    open_site(worker=True)
    from tqdm import tqdm

    from portal.pipeline import refresh as pipeline
    from portal.pipeline import status
    from portal.pipeline.pool import pool_size
    from portal.pipeline.steps import retry_set_aside

    stop_on_sigterm()
    before = status.counts()["articles"]
    if retry:
        retry_set_aside()
    tqdm.monitor_interval = 0  # or it starts a thread, and the pool cannot be forked
    tqdm.set_lock(threading.RLock())  # its own lock starts a process to watch over it
    with tqdm(unit=" articles", disable=None, leave=False) as bar:

        def show(progress: pipeline.Progress) -> None:
            bar.total, bar.n = progress.articles_done + progress.articles_left, progress.articles_done
            bar.set_postfix_str(f"sources to check: {progress.sources_left}" if progress.sources_left else "")

        pipeline.refresh(force, pool_size(), show)
    after = status.counts()
    new = max(after["articles"] - before, 0)
    click.echo(f"New articles: {new}. Failing sources: {after['failing_sources']} of {after['sources']}.")
