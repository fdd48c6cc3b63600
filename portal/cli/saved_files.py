"""Commands that take saved pages or feeds, and answer for each in turn."""

from collections.abc import Callable, Sequence

import click

from portal.cli.jsonl import write_record
from summarizer.errors import Refusal

MOST_BYTES = 10_000_000

Reader = Callable[[bytes], tuple[dict[str, object], str]]
"""From a file's bytes to its record, and the same as text for people."""


def answer_each(files: Sequence[str], read: Reader, as_json: bool) -> None:
    """A file that fails stops no other, but makes the exit status 1."""
    failed = False
    for name in files:
        try:
            record, text = read(_contents(name))
        except Refusal as refusal:
            failed, record, text = True, {"error": f"{click.format_filename(name)}: {refusal}"}, ""
            click.echo(f"Error: {record['error']}", err=True)
        if as_json:
            write_record(record)
        elif text:
            click.echo(text if len(files) == 1 else f"==> {click.format_filename(name)} <==\n{text}\n")
    if failed:
        raise SystemExit(1)


def _contents(name: str) -> bytes:
    try:
        with click.open_file(name, "rb") as file:
            body: bytes = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{error.strerror}.") from error
    if not body:
        raise Refusal("The file is empty.")
    if len(body) > MOST_BYTES:
        raise Refusal(f"The file is larger than {MOST_BYTES // 1_000_000} MB.")
    return body
