"""From ranked sentences to a summary that fits its budget."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from summarizer.budget import Budget
from summarizer.summary import Sentence, Summary

ELLIPSIS = "…"


def fill(sentences: Sequence[Sentence], scores: Iterable[float], budget: Budget) -> Summary:
    """The best-scoring sentences that fit. Of two equal scores, the earlier sentence wins."""
    ranked = sorted(zip(sentences, scores, strict=True), key=lambda scored: -scored[1])
    return take((sentence for sentence, _ in ranked), budget, len(sentences))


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
    word_ends = [word.end() for word in islice(re.finditer(r"\S+", sentence.text), budget.amount)]
    if budget.unit == "characters":
        most = budget.amount - len(ELLIPSIS)
        word_ends = [end for end in word_ends if end <= most] or [most]
    kept = sentence.text[: word_ends[-1]]
    kept = kept.rstrip(",;:–— ") or kept
    if not kept:
        return Summary()
    return Summary((sentence._replace(text=kept + ELLIPSIS, end=sentence.start + len(kept)),))
