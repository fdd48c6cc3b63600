"""What `summarize` and `evaluate` share: the records that they read, and the way from one to a summary."""

from dataclasses import replace

import msgspec

from categorizer.classifier import Verdict
from categorizer.starter import STARTER_CATEGORIES, starter_classifier
from summarizer import Brief, Refusal
from summarizer.analysis import analyse
from summarizer.coverage import Coverage
from summarizer.taste import stated_taste


class Text(msgspec.Struct):
    text: str
    title: str | None = None
    language: str | None = None


class Request(msgspec.Struct):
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


def prepare(request: Request, brief: Brief) -> tuple[Coverage, Brief]:
    if (request.text is None) == (request.documents is None):
        raise Refusal("A record needs either “text” or “documents”.")
    texts = request.documents or [Text(request.text or "", request.title)]
    documents, earlier = (
        [analyse(one.text, one.title or "", one.language or request.language) for one in group]
        for group in (texts, request.earlier or [])
    )
    coverage = Coverage(documents, earlier)
    classifier = starter_classifier(coverage.language)
    if request.category and request.category.lower() not in STARTER_CATEGORIES:
        raise Refusal(
            f"There is no category “{request.category}”. Choose from: {', '.join(STARTER_CATEGORIES)}."
        )
    verdict = (
        Verdict(request.category.lower(), False) if request.category else classifier.classify(documents[0])
    )
    return coverage, replace(
        brief,
        category=classifier.category_weights(verdict),
        taste=stated_taste(request.likes or [], request.dislikes or [], coverage.language),
        query=request.query or brief.query,
    )
