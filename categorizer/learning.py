"""From articles, labelled or not, to keyword lists.

A linear SVM finds the words that set each category apart. Its heaviest words are blended with the starter
list, the result labels the articles that it is sure of, and the SVM learns again from those too.
The constants were chosen on the BBC, MasakhaNEWS and 10kGNAD collections.
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from categorizer.blending import blend
from categorizer.classifier import LEAST_COSINE, KeywordLists
from categorizer.corpus import Corpus

MOST_POSITIVE = 1500
MOST_NEGATIVE = 500
NEGATIVE_SAY = 0.7
RARITY_POWER = 1.5
STARTER_WORTH = 20.0
"""In labelled articles."""
GUESS_WORTH = 0.5
UNPLACED_SAY = 2.5
"""In categories: what the articles that fit none count for together."""
MOST_UNPLACED_WORTH = 0.15
SURE_LEAD = 0.45
ROUNDS = 2
UNPLACED = -1

Floats = NDArray[np.float64]
Places = NDArray[np.intp]


def learn(corpus: Corpus, starters: KeywordLists, held_out: Collection[int] = ()) -> KeywordLists:
    """A list for each category in `starters`. The rows in `held_out` are not looked at."""
    lesson = _Lesson(corpus, starters, np.setdiff1d(np.arange(len(corpus)), list(held_out)))
    if not lesson.stems:
        return starters
    lists = lesson.fit(lesson.labels) if lesson.trust.any() else starters
    for _ in range(ROUNDS if (lesson.labels == UNPLACED).any() else 0):
        lists = lesson.fit(lesson.with_guesses(lists))
    return lists


def guess_worth(guesses: int, people: float) -> float:
    """What a category's guesses are worth together: never more than its labels and starter list."""
    return min(guesses * GUESS_WORTH, people)


class _Lesson:
    def __init__(self, corpus: Corpus, starters: KeywordLists, rows: Places) -> None:
        self.starters = starters
        numbers: dict[str | None, int] = {name: number for number, name in enumerate(starters)}
        self.labels = np.array([numbers.get(corpus.labels[row], UNPLACED) for row in rows], dtype=np.intp)
        self.trust = np.array(corpus.trust)[rows] * (self.labels != UNPLACED)

        self.share_without_labels = 1 - len(set(self.labels) - {UNPLACED}) / len(starters)

        articles, stems = corpus.matrix()[rows], list(corpus.columns)
        spread = np.bincount(articles.indices, minlength=len(stems))
        # A word of one article says nothing about others, and a bare number is no keyword.
        kept = [column for column in np.flatnonzero(spread > 1) if any(map(str.isalpha, stems[column]))]
        self.stems = [stems[column] for column in kept]
        self.articles: csr_array = articles[:, kept]
        self.rarity: Floats = 1 + np.log((1 + len(rows)) / (1 + spread[kept]))

    def with_guesses(self, lists: KeywordLists) -> Places:
        """The labels, and for each other article the category that these lists are sure of, if any."""
        weights = np.array([[keywords.get(stem, 0) for stem in self.stems] for keywords in lists.values()])
        lengths = np.array([np.linalg.norm(list(keywords.values())) or 1 for keywords in lists.values()])
        cosines = self.articles @ weights.T / lengths
        second, best = np.sort(np.pad(cosines, ((0, 0), (1, 0))), axis=1)[:, -2:].T
        sure = (best >= LEAST_COSINE) & (second <= best * (1 - SURE_LEAD))
        return np.where((self.labels == UNPLACED) & sure, cosines.argmax(axis=1), self.labels)

    def fit(self, places: Places) -> KeywordLists:
        starter_worth = [STARTER_WORTH * bool(keywords) for keywords in self.starters.values()]
        worth = self.trust.copy()
        for number, head_start in enumerate(starter_worth):
            guessed = (places == number) & (self.labels == UNPLACED)
            if guesses := int(guessed.sum()):
                worth[guessed] = (
                    guess_worth(guesses, head_start + self.trust[places == number].sum()) / guesses
                )
        directions = self._directions(places, worth)
        lists = dict(self.starters)
        for number, (name, starter) in enumerate(self.starters.items()):
            if number in directions:
                learned = worth[places == number].sum()
                # Short lists give higher cosines than long ones. While rivals live on their starter lists,
                # a labelled category keeps more of its own, or its labels would lose it articles.
                say = max(starter_worth[number], learned * self.share_without_labels)
                lists[name] = blend([(starter, say), (self._heaviest(directions[number]), learned)])
        return lists

    def _directions(self, places: Places, worth: Floats) -> dict[int, Floats]:
        """For each category with examples, a weight for every stem."""
        taught = np.unique(places[places != UNPLACED])
        unplaced = places == UNPLACED
        a_category = (~unplaced).sum() / max(len(taught), 1)
        weights = np.zeros(len(places))
        for number in taught:
            # Each category counts alike, however many articles its feeds bring.
            members = places == number
            weights[members] = worth[members] / worth[members].sum() * a_category
        # The more categories lack examples, the likelier it is that an unplaced article belongs to one of
        # them. Learning against those keeps a lone labelled feed from claiming every article.
        each = min(UNPLACED_SAY * a_category / max(int(unplaced.sum()), 1), MOST_UNPLACED_WORTH)
        weights[unplaced] = each * (1 - len(taught) / len(self.starters))
        used = np.flatnonzero(weights)
        if len(np.unique(places[used])) < 2:
            return {}
        features = normalize(self.articles[used].multiply(self.rarity).tocsr())
        svm = LinearSVC(fit_intercept=False, dual=True, tol=0.01, random_state=0)
        return {
            int(number): svm.fit(features, places[used] == number, weights[used]).coef_[0]
            * self.rarity**RARITY_POWER
            for number in taught
        }

    def _heaviest(self, direction: Floats) -> dict[str, float]:
        order = np.argsort(direction, kind="stable")
        positive = {self.stems[at]: direction[at] for at in order[-MOST_POSITIVE:] if direction[at] > 0}
        negative = {
            self.stems[at]: direction[at] * NEGATIVE_SAY for at in order[:MOST_NEGATIVE] if direction[at] < 0
        }
        return positive | negative
