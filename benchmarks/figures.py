"""A measurement beside its yardstick."""

from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    ours: float
    beside: float
    unit: str
    at_most: float | None = None
    """The target for `ours` as a multiple of `beside`."""
    times_faster: float | None = None
    """The target for `beside` as a multiple of `ours`."""

    def __str__(self) -> str:
        if self.times_faster:
            ratio, wanted = self.beside / self.ours, f"≥ {self.times_faster:g} (faster)"
            met = ratio >= self.times_faster
        else:
            ratio, wanted = self.ours / self.beside, f"≤ {self.at_most:g}" if self.at_most else ""
            met = not self.at_most or ratio <= self.at_most
        sides = f"{self.ours:9.2f} {self.beside:9.2f} {self.unit:<7}"
        return f"  {self.what:<66}{sides} {ratio:7.2f}×  {wanted}{'' if met else '  MISSED'}".rstrip()


HEADING = f"  {'':<66}{'Nutgraf':>9} {'beside':>9} {'':<7} {'ratio':>8}  target"
