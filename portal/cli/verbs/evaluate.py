from collections.abc import Iterator
from typing import IO, Any

import click

from portal.cli.summary_options import brief_from, length_and_weights

NOT_SHARES = ("cpu_ms", "words")
HEADINGS = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L",
    "bcubed_f1": "B³ F1",
    "cpu_ms": "CPU ms",
}


@click.command(epilog="Example: nutgraf evaluate --jsonl articles.jsonl --method nutgraf --method lead")
@click.option("--jsonl", type=click.File("rb"), required=True, help="The records, with their answers.")
@click.option("--task", type=click.Choice(["summaries", "grouping", "updates"]), default="summaries")
@click.option(
    "--method", "methods", multiple=True, help="Can be repeated, or “all”. By default nutgraf and lead."
)
@length_and_weights
@click.option(
    "--half-life",
    type=click.IntRange(1, 100_000),
    default=6,
    show_default=True,
    metavar="HOURS",
    help="The lateness that halves an update's credit.",
)
@click.option("--json", "as_json", is_flag=True, help="A line of JSON a method, instead of a table.")
def evaluate(jsonl: IO[bytes], task: str, as_json: bool, **options: Any) -> None:
    """Score methods against what people wrote, in percent.

    \b
    summaries  the records of `summarize`, each with `references`: a list of summaries
    grouping   the records of `cluster`, each with its right `story`
    updates    `documents`, each with `published`, and `nuggets`, each a `time` and a `text`
    """
    from portal.cli.jsonl import write_record

    for number, (method, measures) in enumerate(_rows(jsonl, task, options)):
        row = {name: value if name in NOT_SHARES else 100 * value for name, value in measures.items()}
        headings = [HEADINGS.get(name, name.replace("_", " ")) for name in row]
        if as_json:
            write_record({"method": method} | {name: round(value, 2) for name, value in row.items()})
            continue
        if not number:
            click.echo("  ".join([f"{'method':<17}", *headings]))
        cells = (f"{value:{len(heading)}.1f}" for heading, value in zip(headings, row.values(), strict=True))
        click.echo("  ".join([f"{method:<17}", *cells]))


def _rows(file: IO[bytes], task: str, options: dict[str, Any]) -> Iterator[tuple[str, dict[str, float]]]:
    from datetime import timedelta

    from portal.cli import evaluating
    from summarizer.methods import METHODS

    names = METHODS if "all" in options["methods"] else options["methods"] or ("nutgraf", "lead")
    briefs = [brief_from(options, name) for name in names]
    if task == "summaries":
        records = _records(file, evaluating.Referenced)
        yield from ((brief.method, evaluating.score_summaries(records, brief)) for brief in briefs)
    elif task == "updates":
        timelines, half_life = _records(file, evaluating.Timeline), timedelta(hours=options["half_life"])
        yield from ((brief.method, evaluating.score_updates(timelines, brief, half_life)) for brief in briefs)
    else:
        yield "nutgraf", evaluating.score_grouping(_records(file, evaluating.Grouped))


def _records[Record](file: IO[bytes], shape: type[Record]) -> list[tuple[str, Record]]:
    from portal.cli.jsonl import read_records

    if records := list(read_records(file, shape)):
        return records
    raise click.ClickException("The file has no records to score.")
