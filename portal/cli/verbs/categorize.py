from typing import IO

import click


@click.command(epilog="Example: nutgraf categorize --jsonl articles.jsonl --categories sport,business")
@click.option(
    "--jsonl",
    "file",
    type=click.File("rb"),
    required=True,
    help="One article a line: text, and optionally id, title and language. - is standard input.",
)
@click.option("--train", type=click.File("rb"), help="Articles to learn from, each with a category too.")
@click.option(
    "--categories",
    metavar="A,B",
    help="Starter categories to choose from; by default all eleven. With --train, they join its own.",
)
def categorize(file: IO[bytes], train: IO[bytes] | None, categories: str | None) -> None:
    """Give each article a category. It is marked weak if none fits well."""
    from portal.cli.categorizing import answers
    from portal.cli.jsonl import write_record

    for answer in answers(file, train, categories):
        write_record(answer)
