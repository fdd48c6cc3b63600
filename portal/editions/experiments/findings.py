"""From trials and votes to intervals, and to a sentence that an admin can act on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from portal.editions.experiments import statistics
from portal.editions.experiments.measures import GOALS, MEASURES, Measure, Totals
from portal.editions.experiments.statistics import FEWEST_READERS, Interval

GROUPS = {"": "Everyone", "new": "New profiles", "thin": "Thin profiles", "settled": "Settled profiles"}
NEGLIGIBLE_SHARE = 0.05


class Row(NamedTuple):
    group: str
    name: str
    count: int
    interval: Interval | None


class Chart(NamedTuple):
    title: str
    counted: str
    is_share: bool
    rows: list[Row]


class Findings(NamedTuple):
    winner: int | None
    sentence: str
    charts: list[Chart]
    """The measure that decides comes first."""


def between_readers(names: Sequence[str], goal_name: str, trials: Sequence[Totals]) -> Findings:
    goal = GOALS[goal_name]
    deciding = MEASURES[goal.measure]
    arms = _values(deciding, len(names), trials)
    winner = statistics.winner([[goal.sign * value for value in arm] for arm in arms])
    measures = [deciding, *(measure for measure in MEASURES.values() if measure is not deciding)]
    charts = [_chart(measure, names, trials) for measure in measures]
    fewest = min(map(len, arms))
    if winner is not None:
        means = [amount(statistics.mean(arm).estimate, deciding.is_share) for arm in arms]
        others = " and ".join(f"{means[arm]} for {name}" for arm, name in enumerate(names) if arm != winner)
        sentence = (
            f"{_opening(names[winner])} wins, and you can adopt it. "
            f"{deciding.title}: {means[winner]}, against {others}. That is very unlikely to be chance."
        )
    elif fewest < FEWEST_READERS:
        sentence = (
            f"Too early to tell. Each arm needs at least {FEWEST_READERS} readers with a finished trial, "
            f"and the smallest has {fewest}. On a small site, use blind votes instead."
        )
    elif deciding.is_share and all(_negligible(statistics.difference(arms[0], arm), 0) for arm in arms[1:]):
        sentence = "The arms do about equally well. You can end the experiment and keep the weights in force."
    else:
        sentence = "Too early to tell. The differences so far could be chance, so leave it running."
    return Findings(winner, sentence, charts)


def from_votes(names: Sequence[str], votes: Mapping[tuple[str, int], int]) -> Findings:
    """`votes` counts by maturity and by the side preferred."""

    def totals(group: str) -> tuple[int, int]:
        first, second = (
            sum(count for (maturity, arm), count in votes.items() if arm == side and group in ("", maturity))
            for side in (0, 1)
        )
        return first, second

    rows = []
    for group, title in GROUPS.items():
        first, second = totals(group)
        rows.append(
            Row(title, "", first + second, statistics.preference(second, first) if first + second else None)
        )
    overall = totals("")
    winner, cast = statistics.preferred(overall), sum(overall)
    if winner is not None:
        sentence = (
            f"{_opening(names[winner])} wins, with {overall[winner]} of {cast} votes. "
            "That is very unlikely to be chance."
        )
    elif _negligible(statistics.preference(*overall), 0.5):
        sentence = f"Readers like both about equally, after {cast} votes. Keep the weights in force."
    else:
        sentence = (
            f"Too early to tell, after {cast} vote{'s' * (cast != 1)}. A clear preference takes about 60."
        )
    if undecided := sum(votes.values()) - cast:
        sentence += f" Another {undecided} found neither better."
    return Findings(
        winner, sentence, [Chart(f"Votes for {names[1]}, against {names[0]}", "votes", True, rows)]
    )


def amount(value: float, is_share: bool) -> str:
    return f"{value:.0%}" if is_share else f"{value:.0f} s"


def _opening(name: str) -> str:
    return name[0].upper() + name[1:]


def _negligible(interval: Interval, centre: float) -> bool:
    return centre - NEGLIGIBLE_SHARE < interval.low and interval.high < centre + NEGLIGIBLE_SHARE


def _values(measure: Measure, arm_count: int, trials: Sequence[Totals], group: str = "") -> list[list[float]]:
    arms: list[list[float]] = [[] for _ in range(arm_count)]
    for trial in trials:
        if group in ("", trial.maturity) and (value := measure.value(trial)) is not None:
            arms[trial.arm].append(value)
    return arms


def _chart(measure: Measure, names: Sequence[str], trials: Sequence[Totals]) -> Chart:
    rows = []
    for arm, name in enumerate(names):
        groups = {group: _values(measure, len(names), trials, group)[arm] for group in GROUPS}
        # With one small group hidden and the rest shown, subtraction would give its readers away.
        splits = not any(0 < len(values) < FEWEST_READERS for values in groups.values())
        for group, values in groups.items():
            shown = len(values) >= FEWEST_READERS and (splits or not group)
            rows.append(Row(GROUPS[group], name, len(values), statistics.mean(values) if shown else None))
    order = list(GROUPS.values())
    return Chart(
        measure.title, "readers", measure.is_share, sorted(rows, key=lambda row: order.index(row.group))
    )
