"""A person's saved summaries."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, Sum
from django.utils.text import Truncator

from ingest.files import Document
from portal.editions.documents import Outcome, summarize_documents
from portal.reader.documents.models import SavedDocument, SavedSummary
from profiles.models import User
from summarizer import Brief, Refusal
from summarizer.words import word_count

MOST_SAVED = 500
MOST_SAVED_CHARACTERS = 50_000_000
LONGEST_TITLE = 120


def save_summary(owner: User, documents: Sequence[Document], brief: Brief) -> SavedSummary:
    characters = sum(len(one.text) for one in documents)
    kept = owner.saved_summaries.aggregate(count=Count("id"), size=Sum("characters", default=0))
    if kept["count"] >= MOST_SAVED or kept["size"] + characters > MOST_SAVED_CHARACTERS:
        raise Refusal(
            f"You can keep {MOST_SAVED} summaries, of {MOST_SAVED_CHARACTERS:,} characters of text in all. "
            "Delete some to make room."
        )
    outcome = summarize_documents(documents, brief)
    with transaction.atomic():
        saved = SavedSummary.objects.create(
            owner=owner, title=title_for(documents[0]), characters=characters, **_fields(brief, outcome)
        )
        SavedDocument.objects.bulk_create(
            SavedDocument(
                summary=saved, number=number, language=language, words=word_count(one.text), **one._asdict()
            )
            for number, (one, language) in enumerate(zip(documents, outcome.languages, strict=True))
        )
    return saved


def summarize_again(saved: SavedSummary, brief: Brief) -> None:
    documents = [Document(*row) for row in saved.documents.values_list(*Document._fields)]
    SavedSummary.objects.filter(pk=saved.pk).update(**_fields(brief, summarize_documents(documents, brief)))


def title_for(document: Document) -> str:
    opening = Truncator(document.text[: 2 * LONGEST_TITLE].partition("\n")[0]).words(10)
    return Truncator(document.title or opening).chars(LONGEST_TITLE)


def _fields(brief: Brief, outcome: Outcome) -> dict[str, Any]:
    return {
        "method": brief.method,
        "amount": brief.budget.amount,
        "unit": brief.budget.unit,
        "query": brief.query,
        "compression": outcome.compression,
        "retention": outcome.retention,
        "sentences": [sentence._asdict() for sentence in outcome.summary.sentences],
    }
