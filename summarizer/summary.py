from dataclasses import dataclass
from typing import NamedTuple


class Sentence(NamedTuple):
    """`text` is `text[start:end]` of the document with that index, plus "…" if it was cut."""

    document: int
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Summary:
    sentences: tuple[Sentence, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text
