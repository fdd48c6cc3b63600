"""Whether a story that has been read deserves to come back."""

from collections.abc import Container, Sequence

from summarizer.analysis import Analysis
from summarizer.coverage import Coverage
from summarizer.novelty import novel_sentences


def is_development(unread: Coverage, voices: Sequence[str], markers: Container[str]) -> bool:
    """`voices` names the outlet behind each unread document; copies of a wire text share one."""
    return len({voices[sentence.document] for sentence in unread.sentences}) > 1


def timeline(documents: Sequence[Analysis]) -> list[list[int]]:
    """For each of a story's documents, oldest first, the sentences that were news when it appeared."""
    return [
        [index for index, new in enumerate(novel_sentences([document], documents[:number])[0]) if new]
        for number, document in enumerate(documents)
    ]
