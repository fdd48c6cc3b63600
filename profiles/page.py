"""From scores to one page: the day's biggest stories, the reader's own, and something different."""

import numpy as np

from profiles.candidates import Candidates
from profiles.matrix import Mask, Values
from profiles.ranking import Scores
from profiles.tally import DAY

BIGGEST_PLACES = (1, 4, 7)
"""The lowest places, counted from 0, that the day's biggest stories can have."""
DIFFERENT_EVERY = 9
OUTLET_AGAIN, CATEGORY_AGAIN = 0.4, 0.15
"""What a story loses for each one above it that has the same outlet, or the same category."""


def biggest(candidates: Candidates, now: float) -> list[int]:
    """The rows of the last day's most widely covered stories, the same for everyone."""
    rows = np.flatnonzero((candidates.voices > 1) & (candidates.published > now - DAY))
    size = candidates.voices[rows] + (candidates.published[rows] - now) / DAY
    return [int(row) for row in rows[np.argsort(-size)[: len(BIGGEST_PLACES)]]]


def unfamiliar(scores: Scores) -> Mask:
    """What the reader's interests would have kept down, unless they asked for that."""
    found = scores.total < scores.impersonal
    for name, least in (("pinned", 0), ("disliked", -0.5)):
        if name in scores.parts:
            found &= scores.parts[name] >= least
    return found


def compose(candidates: Candidates, scores: Scores, allowed: Mask, count: int, now: float) -> list[int]:
    """The rows of one page, in order."""
    count = min(count, int(np.count_nonzero(allowed)))
    standing: Values = np.where(allowed, scores.total, -np.inf)
    if not count:
        return []
    # Added to `standing`, this gives the order that a stranger would get, among the unfamiliar rows alone.
    to_different = np.where(unfamiliar(scores), scores.impersonal - scores.total, -np.inf)
    big = [row for row in biggest(candidates, now) if allowed[row]]
    due = {
        min(place, count - len(big) + index): row
        for index, (place, row) in enumerate(zip(BIGGEST_PLACES, big, strict=False))
    }
    page: list[int] = []
    for place in range(count):
        row = int(standing.argmax())
        if place in due and due[place] not in page:
            row = due[place]
        elif (place + 1) % DIFFERENT_EVERY == 0:
            different = standing + to_different
            row = int(different.argmax()) if different.max() > -np.inf else row
        page.append(row)
        standing[row] = -np.inf
        for labels, cost in ((candidates.outlets, OUTLET_AGAIN), (candidates.categories, CATEGORY_AGAIN)):
            standing[labels.rows[labels.codes[row]]] -= cost
    return page
