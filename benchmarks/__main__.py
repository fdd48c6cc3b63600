"""Prints each of Nutgraf's speeds beside its yardstick. Run: python -m benchmarks --help"""

import tempfile
from pathlib import Path

import click

from benchmarks.bench import Bench
from benchmarks.corpus import FILES, Corpus
from benchmarks.figures import HEADING
from benchmarks.rows import commands, front_page, pages, summaries
from benchmarks.site.folders import Size, built_site
from portal.pipeline.processes import stop_on_sigterm

SERVED = (front_page.front, front_page.scale, pages.pages, front_page.busy, front_page.memory)
ALONE = (
    summaries.article,
    summaries.story,
    summaries.reader,
    commands.pipeline,
    commands.cores,
    commands.start,
)
ROWS = {row.__name__: row for row in SERVED + ALONE}
FOLDER = {"file_okay": False, "resolve_path": True, "path_type": Path}


class SeveralAfterOnly(click.Command):
    """Reads `--only a b` as `--only a --only b`, which is all that click knows."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelled: list[str] = []
        for word in args:
            spelled += ["--only", word] if word in ROWS and spelled[-2:-1] == ["--only"] else [word]
        return super().parse_args(ctx, spelled)


@click.command(
    cls=SeveralAfterOnly,
    epilog="\b\n" + "\n".join(f"{name:<9}{row.__doc__}" for name, row in ROWS.items()),
    context_settings={"show_default": True},
)
@click.argument("data_folder", type=click.Path(exists=True, **FOLDER), required=False)
@click.option("--articles", type=click.IntRange(200), default=100_000, help="How many the site stores.")
@click.option("--readers", type=click.IntRange(1), default=10_000, help="How many it has.")
@click.option("--only", type=click.Choice(list(ROWS)), multiple=True, metavar="ROW…", help="Just these rows.")
@click.option("--samples", type=click.IntRange(1), default=200, help="Requests or texts behind a figure.")
@click.option("--keep", type=click.Path(**FOLDER), help="Keep built sites here, and reuse them while fresh.")
@click.option("--build", is_flag=True, help="Only build the site, and print its data folder. Needs --keep.")
def main(
    data_folder: Path | None,
    articles: int,
    readers: int,
    only: tuple[str, ...],
    samples: int,
    keep: Path | None,
    build: bool,
) -> None:
    """Build a site, and measure both sides of each ratio in one run. It needs Linux and a quiet machine.

    Without a DATA_FOLDER of public data sets, the texts are those of the demo's edition.
    """
    if data_folder and (missing := [name for name in FILES if not (data_folder / name).is_file()]):
        raise click.UsageError(f"{data_folder} lacks {', '.join(missing)}.")
    size, corpus = Size(articles, readers), Corpus(data_folder)
    if build:
        if not keep:
            raise click.UsageError("--build needs --keep, or the site would be thrown away.")
        click.echo(built_site(keep, size, corpus))
        return
    stop_on_sigterm()
    click.echo(f"{size}, from {data_folder or 'the demo edition'}\n{HEADING}")
    with (
        tempfile.TemporaryDirectory(prefix="nutgraf-benchmarks-") as scratch,
        Bench(Path(scratch), keep or Path(scratch), size, corpus, samples) as bench,
    ):
        for name in (name for name in ROWS if name in only or not only):
            if ROWS[name] in ALONE:
                bench.stop_servers()
            click.echo(f"{name}: {ROWS[name].__doc__}")
            for figure in ROWS[name](bench):
                click.echo(figure)


main(prog_name="python -m benchmarks")
