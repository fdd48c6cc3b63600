"""A sentence's explanation, as the few bars that a page draws."""

from collections.abc import Sequence
from typing import NamedTuple

from summarizer.explanation import Explanation


class Bar(NamedTuple):
    name: str
    text: str
    start: float
    length: float
    """Both in percent of the track, whose middle is "no effect"."""
    lowers: bool


class Weighed(NamedTuple):
    explanation: Explanation
    bars: list[Bar]


def shares(explanation: Explanation) -> dict[str, float]:
    """What each factor adds to the score when they are applied in turn. Together they make the score."""
    k1 = k2 = k3 = k4 = 0.0
    for keyword in explanation.keywords:
        weight = keyword.w * keyword.useful
        plain = weight * (keyword.k1 + keyword.k2)
        k1 += weight * keyword.k1
        k2 += weight * keyword.k2
        k3 += plain * (keyword.k3 - 1)
        k4 += keyword.contribution - plain * keyword.k3
    formula = {"k1 keywords": k1, "k2 headline": k2, "k3 category": k3, "k4 reader": k4}
    rest = {"place and style": sum(explanation.adjustments.values())} if explanation.adjustments else {}
    return {name: explanation.scale * share for name, share in formula.items()} | rest


def with_bars(*groups: Sequence[Explanation]) -> list[list[Weighed]]:
    """All groups are drawn to one scale, so that they can stand side by side."""
    found = [[(explanation, shares(explanation)) for explanation in group] for group in groups]
    largest = (
        max((abs(share) for group in found for _, each in group for share in each.values()), default=0) or 1
    )

    def bar(name: str, share: float) -> Bar:
        length = round(50 * abs(share) / largest, 1)
        return Bar(
            name, f"{share:+.2f}" if round(share, 2) else "0", 50 - length * (share < 0), length, share < 0
        )

    return [
        [
            Weighed(explanation, [bar(name, share) for name, share in each.items()])
            for explanation, each in group
        ]
        for group in found
    ]
