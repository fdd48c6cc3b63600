"""From trials and votes to intervals, and to a sentence that an admin can act on."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.utils.text import capfirst, get_text_list

from portal.editions.experiments import statistics
from portal.editions.experiments.measures import GOALS, MEASURES, Goal, Measure
from portal.editions.experiments.statistics import FEWEST_READERS, NEGLIGIBLE_SHARE, Interval, Sample

GROUPS = {"": "Everyone", "new": "New profiles", "thin": "Thin profiles", "settled": "Settled profiles"}
USUAL_VOTES = 60
"""What it takes to show a preference of 70 to 30."""


class Cohort(NamedTuple):
    """The readers of one arm whose profiles were alike in maturity, with their values in one measure."""

    arm: int
    maturity: str
    sample: Sample


class Row(NamedTuple):
    group: str
    name: str
    size: int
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


def between_readers(
    names: Sequence[str], goal_name: str, cohorts: Mapping[str, Sequence[Cohort]]
) -> Findings:
    """`cohorts` is by measure."""
    goal = GOALS[goal_name]
    measures = sorted(MEASURES, key=lambda measure: measure != goal.measure)
    charts = [_chart(MEASURES[measure], names, cohorts[measure]) for measure in measures]
    arms = [_sample(cohorts[goal.measure], arm) for arm in range(len(names))]
    return Findings(*_verdict(names, goal, arms), charts)


def _verdict(names: Sequence[str], goal: Goal, arms: list[Sample]) -> tuple[int | None, str]:
    if (fewest := min(arm.readers for arm in arms)) < FEWEST_READERS:
        return None, (
            f"Too early to tell. Each arm needs results from at least {FEWEST_READERS} readers, "
            f"and the smallest has {fewest}. On a small site, blind votes are quicker."
        )
    measure = MEASURES[goal.measure]
    leading = statistics.contenders([arm._replace(total=goal.sign * arm.total) for arm in arms])
    best, *rivals = leading
    behind = [arm for arm in range(len(arms)) if arm not in leading]
    level = measure.is_share and all(statistics.about_equal(arms[best], arms[arm]) for arm in rivals)

    def named(which: Iterable[int], joiner: str = "and") -> str:
        return str(get_text_list([names[arm] for arm in sorted(which)], joiner))

    if not rivals:
        means = [amount(arm.mean, measure.is_share) for arm in arms]
        others = " and ".join(f"{means[arm]} for {names[arm]}" for arm in behind)
        return best, (
            f"{capfirst(names[best])} wins. {measure.title}: {means[best]}, against {others}. "
            "That is very unlikely to be chance."
        )
    if level and behind:
        return best, (
            f"{capfirst(named(leading))} do about equally well, and clearly better than {named(behind)}. "
            f"{capfirst(names[best])} wins by a little."
        )
    if level:
        return None, "The arms do about equally well, within five points. Keep the weights in force."
    if behind:
        return None, f"Rule out {named(behind)}. It is too early to tell between {named(leading)}."
    return None, "Too early to tell. The differences so far could be chance, so leave it running."


def from_votes(names: Sequence[str], votes: Mapping[tuple[str, int], int]) -> Findings:
    """`votes` counts by maturity and by the side preferred."""

    def totals(group: str) -> tuple[int, int]:
        first, second = (
            sum(count for (maturity, arm), count in votes.items() if arm == side and group in ("", maturity))
            for side in (0, 1)
        )
        return first, second

    groups = {group: totals(group) for group in GROUPS}
    withheld = _withheld({group: sum(sides) for group, sides in groups.items()})
    rows = []
    for group, (first, second) in groups.items():
        shown = first + second and group not in withheld
        rows.append(
            Row(GROUPS[group], "", first + second, statistics.preference(second, first) if shown else None)
        )
    overall = groups[""]
    winner, cast = statistics.preferred(overall), sum(overall)
    _, low, high = statistics.preference(*overall)
    if winner is not None:
        sentence = (
            f"{capfirst(names[winner])} wins, with {overall[winner]} of {cast} votes. "
            "That is very unlikely to be chance."
        )
    elif max(0.5 - low, high - 0.5) < NEGLIGIBLE_SHARE:
        sentence = f"Readers like both about equally, after {cast} votes. Keep the weights in force."
    elif cast < USUAL_VOTES:
        sentence = (
            f"Too early to tell, after {cast} vote{'s' * (cast != 1)}. "
            f"A strong preference takes about {USUAL_VOTES}."
        )
    else:
        sentence = (
            f"Too early to tell. {max(overall)} votes to {min(overall)} could be chance, "
            "and a slight preference takes hundreds."
        )
    if undecided := sum(votes.values()) - cast:
        sentence += f" Another {undecided} found neither better."
    return Findings(
        winner, sentence, [Chart(f"Votes for {names[1]}, against {names[0]}", "votes", True, rows)]
    )


def amount(value: float, is_share: bool) -> str:
    return f"{value:.0%}" if is_share else f"{value:.0f} s"


def _withheld(sizes: Mapping[str, int]) -> set[str]:
    """The small groups, and as many more as it takes for subtraction from the total not to give them away."""
    withheld: set[str] = set()
    for group in sorted(filter(None, sizes), key=sizes.__getitem__):
        if sizes[group] < FEWEST_READERS or 0 < sum(sizes[each] for each in withheld) < FEWEST_READERS:
            withheld.add(group)
    return withheld


def _sample(cohorts: Sequence[Cohort], arm: int, group: str = "") -> Sample:
    return Sample.pooled(each.sample for each in cohorts if each.arm == arm and group in ("", each.maturity))


def _chart(measure: Measure, names: Sequence[str], cohorts: Sequence[Cohort]) -> Chart:
    rows, interval = [], statistics.mean_share if measure.is_share else statistics.mean
    for arm, name in enumerate(names):
        groups = {group: _sample(cohorts, arm, group) for group in GROUPS}
        withheld = _withheld({group: sample.readers for group, sample in groups.items()})
        for group, sample in groups.items():
            shown = sample.readers >= FEWEST_READERS and group not in withheld
            rows.append(Row(GROUPS[group], name, sample.readers, interval(sample) if shown else None))
    order = list(GROUPS.values())
    return Chart(
        measure.title, "readers", measure.is_share, sorted(rows, key=lambda row: order.index(row.group))
    )
