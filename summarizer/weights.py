"""The four constants that an admin tunes."""

from dataclasses import dataclass

from summarizer.errors import Refusal

LARGEST = 10


@dataclass(frozen=True, slots=True)
class Weights:
    k1: float = 1.0
    k2: float = 0.5
    a: float = 1.2
    b: float = 1.8

    def __post_init__(self) -> None:
        if not 0 < self.k1 <= LARGEST:
            raise Refusal(f"k1 must be above 0 and at most {LARGEST}, not {self.k1:g}.")
        if not 0 <= self.k2 <= LARGEST:
            raise Refusal(f"k2 must be from 0 to {LARGEST}, not {self.k2:g}.")
        for name, value in (("A", self.a), ("B", self.b)):
            # Between 0 and 1, a favoured keyword would weigh less than a neutral one.
            if value != 0 and not 1 <= value <= LARGEST:
                raise Refusal(f"{name} must be 0 (off) or from 1 to {LARGEST}, not {value:g}.")


PRESETS = {
    "Neither category nor reader": (0.0, 0.0),
    "Mainly the reader": (1.2, 1.8),
    "The reader twice the category": (1.0, 2.0),
    "Category and reader equally": (1.0, 1.0),
}
