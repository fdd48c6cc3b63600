from typing import IO

import click


@click.command(epilog="Example: nutgraf cluster --jsonl articles.jsonl")
@click.option(
    "--jsonl",
    "file",
    type=click.File("rb"),
    required=True,
    help="One article a line, in order of arrival: text, and optionally id, title, source, published"
    " and language. - is standard input.",
)
def cluster(file: IO[bytes]) -> None:
    """Group articles into stories, one for each event."""
    from portal.cli.jsonl import read_records, write_record
    from stories.grouping import group
    from stories.grouping.records import ArticleRecord

    records = list(read_records(file, ArticleRecord))
    stories = group(record.arrival(place) for place, record in records)
    for (_, record), story in zip(records, stories, strict=True):
        write_record({"id": record.id, "story": story})
