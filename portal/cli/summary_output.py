"""A summary and its explanation, for scripts and for people."""

from collections.abc import Iterator, Sequence
from dataclasses import fields

from ingest.files import Document
from summarizer import Summary
from summarizer.explanation import Explanation

FACTORS = ("w", "k1", "k2", "k3", "k4", "contribution")


def as_record(summary: Summary, explanations: Sequence[Explanation] | None) -> dict[str, object]:
    record: dict[str, object] = {
        "summary": summary.text,
        "sentences": [sentence._asdict() for sentence in summary.sentences],
    }
    if explanations is not None:
        record["explanation"] = [
            {field.name: getattr(one, field.name) for field in fields(one)}
            | {"sentence": one.sentence._asdict(), "keywords": [word._asdict() for word in one.keywords]}
            for one in explanations
        ]
    return record


def cited_lines(summary: Summary, documents: Sequence[Document]) -> Iterator[str]:
    if len(documents) == 1:
        yield summary.text
        return
    yield from (f"{sentence.text} [{sentence.document + 1}]" for sentence in summary.sentences)
    yield ""
    yield from (f"[{number}] {one.url or one.name}" for number, one in enumerate(documents, start=1))


def explanation_lines(explanations: Sequence[Explanation]) -> Iterator[str]:
    for one in explanations:
        yield ""
        yield f"{'*' if one.chosen else '-'} [{one.sentence.document + 1}] {one.sentence.text}"
        total = sum(keyword.contribution for keyword in one.keywords)
        added = "".join(f" {amount:+.3f} {name}" for name, amount in one.adjustments.items())
        yield f"  {one.reason}"
        yield f"  score {one.score:.3f} = {one.scale:.3f} × {total:.3f}{added} (c {one.c:.2f}, d {one.d:.2f})"
        if counted := [keyword for keyword in one.keywords if keyword.contribution]:
            yield f"    {'keyword':<20}" + "".join(f" {name:>7}" for name in FACTORS)
            for keyword in counted:
                yield f"    {keyword.word:<20}" + "".join(
                    f" {getattr(keyword, name):7.3f}" for name in FACTORS
                )
