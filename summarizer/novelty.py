"""Which sentences tell a reader something that they have not read."""

from collections.abc import Sequence

from summarizer.analysis import Analysis


def novel_sentences(documents: Sequence[Analysis], earlier: Sequence[Analysis]) -> list[list[bool]]:
    """For each document, whether each of its sentences is new."""
    known = {document.text[start:end] for document in earlier for start, end in document.spans}
    return [
        [document.text[start:end] not in known for start, end in document.spans] for document in documents
    ]
