"""How long a summary may be."""

from dataclasses import dataclass
from typing import Literal, get_args

from summarizer.errors import Refusal
from summarizer.words import word_count

Unit = Literal["words", "characters", "sentences", "percent"]
UNITS = get_args(Unit)


@dataclass(frozen=True, slots=True)
class Budget:
    amount: int = 60
    unit: Unit = "words"

    def __post_init__(self) -> None:
        if self.unit not in UNITS:
            raise Refusal(f"A summary's length cannot be in “{self.unit}”. Choose from: {', '.join(UNITS)}.")
        if self.amount < 1:
            raise Refusal(f"A summary's length in {self.unit} must be at least 1.")
        if self.unit == "percent" and self.amount > 100:
            raise Refusal("A summary's length in percent must be at most 100.")

    def room(self, sentence_count: int) -> int:
        if self.unit == "percent":
            return max(1, sentence_count * self.amount // 100)
        # Every sentence is charged for the space after it, which the last one does not have.
        return self.amount + (self.unit == "characters")

    def cost(self, sentence: str) -> int:
        if self.unit == "words":
            return word_count(sentence)
        return len(sentence) + 1 if self.unit == "characters" else 1
