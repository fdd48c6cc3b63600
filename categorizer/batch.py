"""Categorising without a site: the site's learning and classifier, on articles held in memory."""

from collections import Counter
from collections.abc import Sequence

from categorizer.classifier import Classifier, KeywordLists, Verdict, verdict_of
from categorizer.corpus import Corpus
from categorizer.learning import learn
from categorizer.sections import Sections
from categorizer.starter import STARTER_CATEGORIES, starter_lists
from summarizer.analysis import Analysis
from summarizer.errors import Refusal

_STARTERS = Sections({}, {name: name for name in STARTER_CATEGORIES})


class Batch:
    def __init__(self) -> None:
        self._corpora: dict[str, Corpus] = {}
        self._asked: list[tuple[str, int]] = []

    def teach(self, article: Analysis, category: str) -> None:
        self._corpus(article.language).add(article, category)

    def ask(self, article: Analysis) -> None:
        corpus = self._corpus(article.language)
        self._asked.append((article.language, len(corpus)))
        corpus.add(article)

    def verdicts(self, categories: Sequence[str]) -> list[Verdict]:
        """One for each article asked about, in order."""
        answers = {}
        for language, corpus in self._corpora.items():
            if rows := [row for asked_in, row in self._asked if asked_in == language]:
                classifier = Classifier(learn(corpus, _starters(categories, language)))
                for row, vector in zip(rows, corpus.vectors(rows), strict=True):
                    answers[language, row] = verdict_of(classifier.cosines(vector))
        return [answers[asked] for asked in self._asked]

    def _corpus(self, language: str) -> Corpus:
        if language not in self._corpora:
            self._corpora[language] = Corpus(language)
        return self._corpora[language]


def starter_categories(names: Sequence[str]) -> list[str]:
    """The starter categories that these names mean, as "Sports" means sport."""
    meant = [_STARTERS.of_name(name) for name in names]
    if None in meant:
        raise Refusal(
            f"There is no starter list for “{names[meant.index(None)]}”. "
            f"Choose from {', '.join(STARTER_CATEGORIES)}, or give examples with --train."
        )
    return list(dict.fromkeys(filter(None, meant)))


def _starters(categories: Sequence[str], language: str) -> KeywordLists:
    """A starter list cannot tell two categories apart, so those that would share one get none."""
    meant = {name: _STARTERS.of_name(name) for name in categories}
    claims = Counter(meant.values())
    return {
        name: starter_lists(language)[starter] if starter and claims[starter] == 1 else {}
        for name, starter in meant.items()
    }
