"""What an experiment can be decided by."""

from collections.abc import Callable
from typing import NamedTuple


class Totals(NamedTuple):
    """One reader's finished trial."""

    arm: int
    maturity: str
    seen: int
    opens: int
    dwell: float | None
    useful: float | None


class Measure(NamedTuple):
    title: str
    value: Callable[[Totals], float | None]
    is_share: bool = True


MEASURES = {
    "useful": Measure("Summaries called useful", lambda trial: trial.useful),
    "opens": Measure("Summaries opened", lambda trial: trial.opens / trial.seen if trial.seen else None),
    "dwell": Measure("Time on an opened article", lambda trial: trial.dwell, is_share=False),
}

BLIND = "blind"


class Goal(NamedTuple):
    label: str
    measure: str
    sign: int = 1


GOALS = {
    "useful": Goal("More readers answer that the summary was useful", "useful"),
    "fewer-opens": Goal("Fewer opens: the summary was enough", "opens", -1),
    "more-opens": Goal("More opens: the summary drew the reader in", "opens"),
    "dwell": Goal("Longer reading of the articles that are opened", "dwell"),
    BLIND: Goal("Blind votes between two arms, which works even with one reader", BLIND),
}
