from typing import NamedTuple


class Overlap(NamedTuple):
    precision: float
    recall: float

    @classmethod
    def of(cls, shared: float, given: float, expected: float) -> Overlap:
        return cls(shared / given if given else 0.0, shared / expected if expected else 0.0)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)
