"""Why a story is on a reader's page, in sentences."""

from collections.abc import Callable, Iterable

from profiles.candidates import Candidates, is_about
from profiles.choices import Choices
from profiles.interests import Interests
from profiles.page import biggest, unfamiliar
from profiles.popularity import FEWEST_READERS, Attention
from profiles.ranking import Common, Scores
from profiles.tally import heaviest

LEAST_PART = 0.2
CLEAR_PART = 0.8
"""A story can seem a little like anything, so a claim about its subject needs more."""
MOST_REASONS = 4
WORDS_NAMED = 3


def explain(
    candidates: Candidates,
    row: int,
    scores: Scores,
    interests: Interests,
    choices: Choices,
    common: Common,
    word: Callable[[str], str],
    now: float,
) -> list[str]:
    """The signals that did most to raise it come first."""
    item = candidates.items[row]
    shared = {
        stem: weight * interests.liked[stem]
        for stem, weight in item.keywords.items()
        if stem in interests.liked
    }
    pins = [phrase for phrase, liked in choices.pinned.items() if liked and is_about(item, phrase)]
    openers = max((common.attention.get(each, Attention()).openers for each in item.articles), default=0)
    popular = "Other readers here are opening it." if openers >= FEWEST_READERS else ""
    is_big = row in biggest(candidates, now)
    covered = f"{item.voices} outlets are covering it."
    sayings = {
        "pinned": f"It mentions {_quoted(pins)}, which you pinned.",
        "chosen": f"You chose the category {item.category}.",
        "keywords": f"You have been reading about {_quoted(map(word, heaviest(shared, WORDS_NAMED)))}."
        if shared
        else "",
        "alike": "Its subject is close to that of stories you have liked.",
        "category": f"You have been reading in the category {item.category}.",
        "outlet": f"You often read {item.outlet}.",
        "group": "Readers with interests like yours read about this.",
        "fresh": "It is among the newest stories.",
        "breadth": "" if is_big else covered,
        "rate": popular,
        "rate_now": popular,
        "opens_now": popular,
    }
    parts = heaviest({name: float(values[row]) for name, values in scores.parts.items()}, len(scores.parts))
    for name, clear in (("keywords", CLEAR_PART / 2), ("alike", CLEAR_PART * 1.5)):
        if parts.get(name, 0) < clear * min(interests.trust(now) + 0.25, 1):
            del sayings[name]
    said = [f"It is one of the day’s biggest stories, which everyone is shown: {covered}"] if is_big else []
    said += [sayings[name] for name, part in parts.items() if part >= LEAST_PART and sayings.get(name)]
    if not is_big and unfamiliar(scores)[row] and scores.impersonal[row] - scores.total[row] >= CLEAR_PART:
        said.append(
            "It is outside your usual reading: your page keeps a little room for something different."
        )
    return list(dict.fromkeys(said))[:MOST_REASONS] or ["It is one of the recent stories."]


def _quoted(words: Iterable[str]) -> str:
    *first, last = [f"“{word}”" for word in words] or [""]
    return f"{', '.join(first)} and {last}" if first else last
