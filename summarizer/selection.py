"""From ranked sentences to a summary that fits its budget."""

from bisect import bisect_right
from collections.abc import Iterable

from summarizer.budget import Budget
from summarizer.summary import Sentence, Summary

ELLIPSIS = "…"
LONGEST_WORD = 25


def take(ranked: Iterable[Sentence], budget: Budget, sentence_count: int) -> Summary:
    """Each sentence in turn, if it still fits and is no copy; when none does, the first one cut short.

    A budget in percent is a share of `sentence_count`.
    """
    room, first = budget.room(sentence_count), None
    picked: dict[str, Sentence] = {}
    for sentence in ranked:
        first = first or sentence
        if sentence.text not in picked and (cost := budget.cost(sentence.text)) <= room:
            picked[sentence.text] = sentence
            room -= cost
            if not room:
                break
    if first and not picked:
        return cut(first, budget)
    return Summary(tuple(sorted(picked.values(), key=lambda sentence: (sentence.document, sentence.start))))


def cut(sentence: Sentence, budget: Budget) -> Summary:
    """The opening of a sentence that is longer than the whole budget."""
    text = sentence.text
    most = (
        bisect_right(
            range(len(text) + 1), budget.room(1), key=lambda end: budget.cost(text[:end].rstrip() + ELLIPSIS)
        )
        - 1
    )
    kept = text[: max(most, 0)]
    # Break between words, unless that loses much: some scripts have no spaces.
    if text[len(kept) : len(kept) + 1].strip() and (space := kept.rfind(" ", -LONGEST_WORD)) > 0:
        kept = kept[:space]
    kept = kept.rstrip()
    kept = kept.rstrip(",;:–— ") or kept
    if not kept:
        return Summary()
    return Summary((sentence._replace(text=kept + ELLIPSIS, end=sentence.start + len(kept)),))
