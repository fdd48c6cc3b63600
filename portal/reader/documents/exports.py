"""What “export everything” holds of a person's documents."""

from typing import Any

from ingest.files import Document
from profiles.models import User

SHOWN = ("title", "created", "method", "amount", "unit", "query", "compression", "retention", "sentences")


def saved_summaries(owner: User) -> list[dict[str, Any]]:
    return [
        {name: getattr(saved, name) for name in SHOWN}
        | {"documents": list(saved.documents.values(*Document._fields))}
        for saved in owner.saved_summaries.order_by("id")
    ]


EXPORTS = {"documents": saved_summaries}
