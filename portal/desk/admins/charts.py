"""Where an interval is drawn."""

import math
from typing import NamedTuple

from portal.editions.experiments.findings import Chart, Row, amount


class Plotted(NamedTuple):
    row: Row
    value: str = ""
    span: str = ""
    at: tuple[float, ...] = ()
    """The estimate and its two ends, in percent of the axis."""


def plotted(chart: Chart) -> list[Plotted]:
    ends = [end for row in chart.rows if row.interval for end in row.interval if math.isfinite(end)]
    top = 1.0 if chart.is_share else max([1.0, *ends])

    def plot(row: Row) -> Plotted:
        if not row.interval:
            return Plotted(row)
        within = [min(max(end, 0), top) for end in row.interval]
        value, low, high = (amount(end, chart.is_share) for end in within)
        open_ended = not chart.is_share and math.isinf(row.interval.high)
        span = "any" if open_ended else f"{low} to {high}"
        return Plotted(row, value, span, tuple(round(100 * end / top, 1) for end in within))

    return [plot(row) for row in chart.rows]
