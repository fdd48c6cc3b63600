from typing import IO, TYPE_CHECKING, Any

import click

from portal.cli.summary_options import brief_from, length_and_weights

if TYPE_CHECKING:
    from ingest.files import Document
    from summarizer import Brief

ABOUT_THE_READER = ("likes", "dislikes", "query", "category", "language")


@click.command(epilog="Example: nutgraf summarize report.pdf notes.md --words 120")
@click.argument("places", metavar="[FILE|URL|-]...", nargs=-1)
@click.option("--jsonl", type=click.File("rb"), help="Read a JSON record a line, and answer one a line.")
@click.option("--method", default="nutgraf", show_default=True, help="One of --list-methods.")
@length_and_weights
@click.option("--query", help="Prefer the sentences about this.")
@click.option("--like", "likes", multiple=True, help="A word or phrase to favour. Can be repeated.")
@click.option("--dislike", "dislikes", multiple=True, help="A word or phrase to avoid. Can be repeated.")
@click.option("--earlier", multiple=True, metavar="FILE|URL", help="Already read: say only what is new.")
@click.option("--category", help="Such as sport. By default the starter lists choose.")
@click.option("--language", help="Such as en. By default it is detected.")
@click.option("--explain", is_flag=True, help="Also show what k1 to k4, c and d gave each sentence.")
@click.option("--json", "as_json", is_flag=True, help="Answer as --jsonl does.")
@click.option("--list-methods", is_flag=True, help="Show the methods, and stop.")
def summarize(places: tuple[str, ...], jsonl: IO[bytes] | None, method: str, **options: Any) -> None:
    """Summarise texts in their own sentences.

    Takes text, Markdown, HTML, PDF and DOCX. Several give one summary that cites them.
    """
    if options["list_methods"]:
        from summarizer.methods import METHODS

        click.echo("\n".join(f"{name:<19}{entry.picks}" for name, entry in METHODS.items()))
    elif bool(places) == bool(jsonl):
        raise click.UsageError("Give either files, addresses or - for standard input, or else --jsonl FILE.")
    elif jsonl:
        _answer_records(jsonl, brief_from(options, method), options)
    else:
        _answer_person(places, brief_from(options, method), options)


def _answer_records(file: IO[bytes], brief: Brief, options: dict[str, Any]) -> None:
    from msgspec.structs import replace

    from portal.cli.jsonl import read_records, write_record
    from portal.cli.summarizing import Request, prepared
    from portal.cli.summary_output import as_record
    from summarizer import summarize_coverage
    from summarizer.errors import naming
    from summarizer.explanation import explain

    if options["earlier"]:
        raise click.UsageError("With --jsonl, give “earlier” in each record.")
    defaults = {name: options[name] for name in ABOUT_THE_READER if options[name]}
    records = (
        (place, replace(request, **{k: v for k, v in defaults.items() if getattr(request, k) is None}))
        for place, request in read_records(file, Request)
    )
    for place, request, coverage, own in prepared(records, brief):
        with naming(place):
            explanations = explain(coverage, own) if options["explain"] else None
            write_record({"id": request.id} | as_record(summarize_coverage(coverage, own), explanations))


def _answer_person(places: tuple[str, ...], brief: Brief, options: dict[str, Any]) -> None:
    from portal.cli.jsonl import write_record
    from portal.cli.summarizing import Request, Text, brief_for, coverage_for
    from portal.cli.summary_output import as_record, cited_lines, explanation_lines
    from summarizer import summarize_coverage
    from summarizer.explanation import explain

    documents = [_read(place) for place in places]
    request = Request(
        documents=[Text(one.text, one.title) for one in documents],
        earlier=[Text(one.text, one.title) for one in map(_read, options["earlier"])],
        **{name: options[name] for name in ABOUT_THE_READER},
    )
    coverage = coverage_for(request)
    brief = brief_for(request, coverage, brief)
    summary = summarize_coverage(coverage, brief)
    explanations = explain(coverage, brief) if options["explain"] else None
    if options["as_json"]:
        write_record(as_record(summary, explanations))
    elif summary.sentences or explanations:
        click.echo("\n".join([*cited_lines(summary, documents), *explanation_lines(explanations or [])]))
    else:
        click.echo("Nothing is new." if request.earlier else "No sentence fits a summary.", err=True)


def _read(place: str) -> Document:
    from ingest.files import read_file, read_url

    if "://" in place:
        from portal.config import fetch_policy

        return read_url(place, fetch_policy())
    try:
        with click.open_file(place, "rb") as file:
            return read_file("standard input" if place == "-" else place, file)
    except OSError as error:
        raise click.ClickException(f"{place}: {error.strerror}.") from error
