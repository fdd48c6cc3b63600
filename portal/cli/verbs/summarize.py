from typing import IO

import click


@click.command(epilog="Example: nutgraf summarize --jsonl articles.jsonl --words 60")
@click.option("--jsonl", type=click.File("rb"), required=True, help="Answer each line of JSON with one.")
@click.option("--method", default="nutgraf", show_default=True)
@click.option("--words", type=int)
@click.option("--characters", type=int)
@click.option("--sentences", type=int)
@click.option("--percent", type=int)
@click.option("--k1", type=float)
@click.option("--k2", type=float)
@click.option("-A", "a", type=float)
@click.option("-B", "b", type=float)
def summarize(jsonl: IO[bytes], method: str, **numbers) -> None:  # type: ignore[no-untyped-def]
    """Summarise texts in their own sentences."""
    from portal.cli.jsonl import read_records, write_record
    from portal.cli.summarizing import Request, prepare
    from summarizer import Brief, Budget, Refusal, Weights, summarize_coverage

    given = {name: value for name, value in numbers.items() if value is not None}
    weights = Weights(**{name: given.pop(name) for name in ("k1", "k2", "a", "b") if name in given})
    if len(given) > 1:
        raise Refusal("Give only one of --words, --characters, --sentences and --percent.")
    budget = next((Budget(amount, unit) for unit, amount in given.items()), Budget())  # type: ignore[arg-type]
    for place, request in read_records(jsonl, Request):
        try:
            summary = summarize_coverage(*prepare(request, Brief(budget, weights, method)))
        except Refusal as refusal:
            raise Refusal(f"{place}: {refusal}") from refusal
        sentences = [sentence._asdict() for sentence in summary.sentences]
        write_record({"id": request.id, "summary": summary.text, "sentences": sentences})
