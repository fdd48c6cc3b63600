"""How likely two articles are to report the same event."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from stories.grouping.fingerprints import TERM_BITS, Fingerprint
from stories.grouping.particulars import Particulars

HOUR = 3600
SAME_STORY = 0.262
"""The mean likeness between two groups of articles from which they are one story."""

RARITY_POWER = 0.7
PRIOR_ARTICLES = 30
"""Imagined unrelated articles, which keep a young site's first story from looking ordinary."""
LONE_WEIGHT = 0.3
LONE_TRUSTED_AFTER = 10
TYPICAL_VOCABULARY, LARGEST_VOCABULARY, LENGTH_POWER = 150, 300, 0.1

HALVED_AFTER = 96 * HOUR
ANOTHER_DAY = 14 * HOUR
CONTRADICTED = 0.18
OTHER_NAMES = 0.8
UNLIKE_HEADLINES, LIKE_HEADLINES = 0.7, 1.06
SAME_OUTLET = 0.9
COPIED_SHARE = 0.7
FEWEST_PASSAGES = 6


class TermCounts:
    """How many of the recent articles use each term."""

    def __init__(self) -> None:
        self._uses = np.zeros(1 << TERM_BITS, dtype=np.uint16)
        self._articles: Counter[str] = Counter()

    def add(self, article: Fingerprint) -> None:
        self._uses[article.terms] += 1
        self._articles[article.language] += 1

    def remove(self, article: Fingerprint) -> None:
        self._uses[article.terms] -= 1
        self._articles[article.language] -= 1

    def vectors(self, articles: Sequence[Fingerprint]) -> csr_array:
        """One row an article, of the terms that another article has too."""
        lengths = [len(article.terms) for article in articles]
        rows = np.repeat(np.arange(len(articles)), lengths)
        terms = np.concatenate([article.terms for article in articles])
        uses = self._uses[terms]
        among = np.repeat([self._articles[article.language] for article in articles], lengths)
        weights = np.concatenate([article.weights for article in articles]) * _rarity(uses, among)
        # A word that nobody else uses is only its writer's style, once there are enough others to tell.
        lone = LONE_WEIGHT + (1 - LONE_WEIGHT) * LONE_TRUSTED_AFTER / (LONE_TRUSTED_AFTER + among)
        shared = uses > 1
        norms = np.sqrt(np.bincount(rows, np.where(shared, weights, weights * lone) ** 2, len(articles)))
        # Short texts on one event have fewer words in common than long ones.
        sizes = np.clip([article.vocabulary for article in articles], 30, LARGEST_VOCABULARY)
        norms = norms * (sizes / TYPICAL_VOCABULARY) ** LENGTH_POWER
        rows = rows[shared]
        distinct, columns = np.unique(terms[shared], return_inverse=True)
        starts = np.searchsorted(rows, np.arange(len(articles) + 1))
        values = (weights[shared] / norms[rows]).astype(np.float32)
        return csr_array((values, columns, starts), shape=(len(articles), len(distinct)))

    def telling_terms(self, article: Fingerprint, count: int) -> NDArray[np.uint32]:
        weights = article.weights * _rarity(self._uses[article.terms], self._articles[article.language])
        return article.terms[np.argsort(-weights, kind="stable")[:count]]


def _rarity(uses: NDArray[np.uint16], among: NDArray[np.int_] | int) -> NDArray[np.float64]:
    rarity: NDArray[np.float64] = np.log(np.maximum((among + PRIOR_ARTICLES) / (uses + 0.5), 1.01))
    return rarity**RARITY_POWER


def likenesses(articles: Sequence[Fingerprint], counts: TermCounts) -> NDArray[np.float32]:
    """For each pair: the cosine of their terms, less what speaks against one event."""
    vectors = counts.vectors(articles)
    matrix: NDArray[np.float32] = np.triu((vectors @ vectors.T).toarray(), 1)
    first, second = np.nonzero(matrix > SAME_STORY / 2)
    pairs = zip(first.tolist(), second.tolist(), strict=True)
    matrix[first, second] *= [agreement(articles[one], articles[other]) for one, other in pairs]
    return matrix + matrix.T


def agreement(one: Fingerprint, other: Fingerprint) -> float:
    """From 0 to about 1: how well their times and particulars fit one event."""
    mine, theirs = one.particulars, other.particulars
    apart = None if one.published is None or other.published is None else abs(one.published - other.published)
    factor = 1 / (1 + ((apart or 0) / HALVED_AFTER) ** 2)
    echoed = mine.headline.shared_with(theirs.headline)
    if mine.headline.leading and theirs.headline.leading:
        factor *= min(UNLIKE_HEADLINES + 0.6 * echoed, LIKE_HEADLINES)
    if one.outlet and one.outlet == other.outlet:
        if not echoed or (echoed < 1 / 3 and is_copy(one, other)):
            return 0.0  # all they share is the outlet's boilerplate, such as its paywall notice
        factor *= SAME_OUTLET
    if _contradict(mine, theirs, apart):
        return factor * CONTRADICTED
    return factor * (OTHER_NAMES if mine.names.shared_with(theirs.names) < 1 else 1)


def _contradict(mine: Particulars, theirs: Particulars, seconds_apart: float | None) -> bool:
    if mine.scores.shared_with(theirs.scores) == 0:
        return True
    figures = min(len(mine.figures.leading), len(theirs.figures.leading))
    if seconds_apart is None:
        return figures >= 3 and mine.figures.shared_with(theirs.figures) == 0
    # Within a day, other figures are an updated count and other names another angle. Later, another event.
    return seconds_apart > ANOTHER_DAY and (
        (figures >= 2 and mine.figures.shared_with(theirs.figures) < 1 / 3)
        or mine.names.shared_with(theirs.names) <= 2 / 3
    )


def is_copy(article: Fingerprint, original: Fingerprint) -> bool:
    """Whether most of its text is the original's, word for word."""
    if len(article.passages) < FEWEST_PASSAGES:
        return False
    shared = np.intersect1d(article.passages, original.passages, assume_unique=True)
    return len(shared) >= COPIED_SHARE * len(article.passages)
