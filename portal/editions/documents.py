"""From what a person sends to a summary and its ratios, as the site would make it. Nothing is saved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.core.files import File

from categorizer.current import current_lists
from ingest.files import Document, read_file, read_pasted, read_url
from ingest.files.plain import check_length
from ingest.models import Article, Stage
from portal.config import fetch_policy
from summarizer import Brief, Refusal, Summary, summarize_coverage
from summarizer.analysis import analyse
from summarizer.corpus import Corpus
from summarizer.coverage import Coverage
from summarizer.evaluation.ratios import compression, retention
from summarizer.methods import METHODS, method_named

RATE = "10/minute"
"""For `limits.spend`, wherever a person asks for one of these summaries."""
MOST_FILES = 20
MOST_ADDRESSES = 5
ARCHIVE_SAMPLE = 500


class Outcome(NamedTuple):
    summary: Summary
    compression: float
    retention: float
    languages: list[str]
    """One for each document."""


def gather(text: str = "", urls: Sequence[str] = (), files: Sequence[File[bytes]] = ()) -> list[Document]:
    if len(files) > MOST_FILES or len(urls) > MOST_ADDRESSES:
        raise Refusal(f"One summary takes at most {MOST_FILES} files and {MOST_ADDRESSES} addresses.")

    def read() -> Iterator[Document]:
        if text.strip():
            yield read_pasted(text)
        yield from (read_file(file.name or "File", file) for file in files)
        yield from (read_url(url, fetch_policy()) for url in urls)

    documents = []
    for document in read():
        documents.append(document)
        check_length(sum(len(one.text) for one in documents))
    return documents


def summarize_documents(documents: Sequence[Document], brief: Brief) -> Outcome:
    """The site adds to the brief its category lists and, for a method that uses one, its archive."""
    if not documents:
        raise Refusal("Paste a text or an address, or choose a file.")
    method_named(brief.method)
    check_length(sum(len(one.text) for one in documents))
    coverage = Coverage([analyse(one.text, one.title) for one in documents])
    classifier = current_lists().classifier(coverage.language)
    brief = replace(brief, category=classifier.category_weights(classifier.classify(coverage.documents[0])))
    if METHODS[brief.method].uses_corpus:
        brief = replace(brief, corpus=archive_corpus(coverage.language))
    summary = summarize_coverage(coverage, brief)
    languages = [one.language for one in coverage.documents]
    return Outcome(summary, compression(summary, coverage), retention(summary, coverage), languages)


def archive_corpus(language: str) -> Corpus:
    newest = Article.objects.filter(language=language, stage=Stage.READY).order_by("-published")
    return Corpus(article.analysis().stems for article in newest[:ARCHIVE_SAMPLE])
