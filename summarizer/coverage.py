"""The documents behind one summary."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from summarizer.analysis import Analysis
from summarizer.novelty import novel_sentences
from summarizer.summary import Sentence


class Coverage:
    """Keeps what every reader's summary of these documents shares, so hold on to it between readers."""

    def __init__(self, documents: Sequence[Analysis], earlier: Sequence[Analysis] = ()) -> None:
        self.documents = documents
        self.earlier = earlier

    @property
    def language(self) -> str:
        return self.documents[0].language if self.documents else "en"

    @cached_property
    def counts(self) -> Counter[str]:
        return sum((Counter(document.counts) for document in self.documents), Counter())

    @cached_property
    def sentences(self) -> dict[Sentence, list[str]]:
        """Each sentence that has not been read yet, with its stems."""
        novel = novel_sentences(self.documents, self.earlier)
        return {
            Sentence(number, document.text[start:end], start, end): [document.stems[term] for term in terms]
            for number, document in enumerate(self.documents)
            for (start, end), terms, new in zip(
                document.spans, document.sentence_terms, novel[number], strict=True
            )
            if new
        }
