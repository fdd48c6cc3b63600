"""Which documents each term occurs in."""

from collections.abc import Iterable


class Corpus:
    """Built from each document's stems. Copies of a document count once."""

    def __init__(self, documents: Iterable[Iterable[str]]) -> None:
        self.documents = dict.fromkeys(map(frozenset, documents))
        self.postings: dict[str, list[int]] = {}
        for number, stems in enumerate(self.documents):
            for stem in stems:
                self.postings.setdefault(stem, []).append(number)

    def __len__(self) -> int:
        return len(self.documents)
