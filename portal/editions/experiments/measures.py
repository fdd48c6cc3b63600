"""What an experiment can be decided by."""

from typing import NamedTuple


class Measure(NamedTuple):
    title: str
    value: str
    """SQL for one reader's value, from their trial. It is null if they have none."""
    is_share: bool = True


MEASURES = {
    "useful": Measure("Summaries called useful", "useful"),
    "opens": Measure("Summaries opened", "CAST(opens AS FLOAT) / NULLIF(seen, 0)"),
    "dwell": Measure("Time on an opened article", "dwell", is_share=False),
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
