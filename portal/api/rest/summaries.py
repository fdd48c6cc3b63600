"""Summaries of what a caller sends. Nothing is stored, and nothing is fetched."""

from collections.abc import Sequence
from typing import Annotated

from ninja import File, Form, UploadedFile
from pydantic import Field

from ingest.files import Document
from portal.api.rest.roles import Call, Calls
from portal.api.rest.shapes import Given, Line, Shown
from portal.editions.documents import MOST_FILES, RATE, gather, summarize_documents
from portal.editions.tuning import in_force
from portal.limits import caller, spend
from profiles.roles import Role
from summarizer import Brief, Budget, Refusal
from summarizer.budget import Unit
from summarizer.methods import METHODS

calls = Calls("Summaries", Role.READER)

MethodName = Annotated[Line, Field(json_schema_extra={"enum": list(METHODS)})]


class Wanted(Given):
    method: MethodName = "nutgraf"
    length: Annotated[int, Field(ge=1, le=100_000)] = 120
    unit: Unit = "words"
    query: Line = ""
    """A few words or a question to focus on."""


class Text(Given):
    text: str
    title: Annotated[str, Field(max_length=1000)] = ""


class Texts(Wanted):
    documents: Annotated[list[Text], Field(min_length=1, max_length=MOST_FILES)]
    """Several get one summary together."""


class Sentence(Shown):
    """`text` runs from `start` to `end` in that document, and ends in “…” if it was cut."""

    document: int
    """Counted from 0."""
    text: str
    start: int
    end: int


class Summary(Shown):
    summary: str
    sentences: list[Sentence]
    languages: list[str]
    """One for each document."""
    compression: float
    """The summary's length, as a share of the documents'."""
    retention: float
    """The share of the documents' content that it keeps."""


class Extracted(Shown):
    name: str
    title: str
    text: str


class FilesSummary(Summary):
    documents: list[Extracted]
    """The text found in each file, to which `start` and `end` refer."""


class Method(Shown):
    name: str
    picks: str


class Methods(Shown):
    items: list[Method]


@calls.get("/methods", response=Methods)
def list_methods(request: Call) -> Methods:
    """The ways of choosing sentences."""
    return Methods(items=[Method(name=name, picks=entry.picks) for name, entry in METHODS.items()])


@calls.post("/summaries", response=Summary)
def summarize_texts(request: Call, given: Texts) -> Summary:
    """Plain text, taken exactly as it is sent."""
    spend("summaries", RATE, caller(request))
    if not any(each.text.strip() for each in given.documents):
        raise Refusal("There is no text to summarise.")
    return _summary([Document("", each.title, each.text) for each in given.documents], given)


@calls.post("/summaries/files", response=FilesSummary)
def summarize_files(request: Call, files: File[list[UploadedFile]], given: Form[Wanted]) -> FilesSummary:
    """Text, Markdown, HTML, PDF or DOCX."""
    spend("summaries", RATE, caller(request))
    documents = gather(files=files)
    extracted = [document._asdict() for document in documents]
    return FilesSummary.model_validate(dict(_summary(documents, given), documents=extracted))


def _summary(documents: Sequence[Document], wanted: Wanted) -> Summary:
    budget, weights = Budget(wanted.length, wanted.unit), in_force().tuning.weights
    outcome = summarize_documents(documents, Brief(budget, weights, wanted.method, query=wanted.query))
    return Summary(
        summary=outcome.summary.text,
        sentences=[Sentence(**sentence._asdict()) for sentence in outcome.summary.sentences],
        languages=outcome.languages,
        compression=outcome.compression,
        retention=outcome.retention,
    )
