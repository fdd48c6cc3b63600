"""Whether a story that has been read deserves to come back."""

from collections.abc import Mapping, Sequence

from summarizer.coverage import Coverage


def is_development(unread: Coverage, voices: Sequence[str], category_weights: Mapping[str, float]) -> bool:
    """`voices` names the outlet behind each unread document; copies of a wire text share one."""
    return len({voices[sentence.document] for sentence in unread.sentences}) > 1
