from typing import IO, cast

import click


@click.command(epilog="Example: nutgraf replay --jsonl clicks.jsonl")
@click.option(
    "--jsonl",
    "file",
    type=click.File("rb"),
    required=True,
    help="The log: article, read and page records, one a line. - is standard input.",
)
@click.option("--alone", is_flag=True, help="Rank each reader as if they were the site's only one.")
def replay(file: IO[bytes], alone: bool) -> None:
    """Feed a reading log to the site's own profile and ranking code.

    Each page whose `reads` is null is a question, answered with one score for each article shown.
    """
    from tqdm import tqdm

    from portal.cli.jsonl import read_records, write_record
    from profiles.log import Log, Record
    from summarizer.errors import naming

    log = Log(alone)
    records = read_records(file, cast("type[Record]", Record))
    for place, record in tqdm(records, unit=" records", delay=2, disable=None):
        with naming(place):
            answer = log.take(record)
        if answer:
            write_record(answer)
