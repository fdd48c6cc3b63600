"""The records that `summarize` and `evaluate` read, and the way from one to a coverage and a brief."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import msgspec

from categorizer.classifier import Verdict
from categorizer.starter import STARTER_CATEGORIES, starter_classifier
from ingest.files.plain import check_length
from summarizer import Brief, Refusal
from summarizer.analysis import Analysis, analyse
from summarizer.corpus import Corpus
from summarizer.coverage import Coverage
from summarizer.errors import naming
from summarizer.methods import METHODS
from summarizer.taste import stated_taste


class Text(msgspec.Struct):
    text: str
    title: str | None = None
    language: str | None = None


class Request(msgspec.Struct, kw_only=True):
    id: object = None
    text: str | None = None
    title: str | None = None
    language: str | None = None
    documents: list[Text] | None = None
    earlier: list[Text] | None = None
    likes: list[str] | None = None
    dislikes: list[str] | None = None
    query: str | None = None
    category: str | None = None


def analysed(texts: Sequence[Text], language: str | None) -> list[Analysis]:
    check_length(sum(len(one.text) for one in texts))
    return [analyse(one.text, one.title or "", one.language or language) for one in texts]


def coverage_for(request: Request) -> Coverage:
    if (request.text is None) == (request.documents is None):
        raise Refusal("A record needs either “text” or “documents”, and not both.")
    texts = request.documents or [Text(request.text or "", request.title)]
    return Coverage(analysed(texts, request.language), analysed(request.earlier or [], request.language))


def brief_for(request: Request, coverage: Coverage, brief: Brief) -> Brief:
    classifier = starter_classifier(coverage.language)
    if not request.category:
        verdict = classifier.classify(coverage.documents[0])
    elif (name := request.category.strip().lower()) in STARTER_CATEGORIES:
        verdict = Verdict(name, weak=False)
    else:
        raise Refusal(f"There is no category {name!r}. Choose from: {', '.join(STARTER_CATEGORIES)}.")
    return replace(
        brief,
        category=classifier.category_weights(verdict),
        taste=stated_taste(request.likes or [], request.dislikes or [], coverage.language),
        query=request.query or "",
    )


def prepared[Record: Request](
    records: Iterable[tuple[str, Record]], brief: Brief
) -> Iterator[tuple[str, Record, Coverage, Brief]]:
    """Each record as it arrives; but a method that learns from the batch waits for all of it."""

    def one_by_one() -> Iterator[tuple[str, Record, Coverage, Brief]]:
        for place, request in records:
            with naming(place):
                coverage = coverage_for(request)
                own = brief_for(request, coverage, brief)
            yield place, request, coverage, own

    if not METHODS[brief.method].uses_corpus:
        return one_by_one()
    batch = list(one_by_one())
    corpus = Corpus(document.stems for _, _, coverage, _ in batch for document in coverage.documents)
    return (
        (place, request, coverage, replace(own, corpus=corpus)) for place, request, coverage, own in batch
    )
