"""Readers with like profiles, whose shared keywords help a thin profile until it has its own."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from profiles.interests import Interests
from profiles.item import unit
from profiles.matrix import KeywordMatrix, directions
from profiles.popularity import FEWEST_READERS
from profiles.tally import heaviest

Group = dict[str, float]
"""A vector of length 1 over stems and, marked with CATEGORY, categories."""

CATEGORY = "#"
MOST_GROUPS = 24
MOST_MEMBERS_SAMPLED = 2000
FEWEST_READS = 3
KEYWORDS_COMPARED = 100
KEYWORDS_A_GROUP = 200
LEAST_LIKENESS = 0.1
ROUNDS = 10


def form_groups(readers: Iterable[Interests]) -> list[Group]:
    """Spherical k-means. A group has at least five readers, and only the keywords that five of them share."""
    known = islice((each for each in readers if each.reads >= FEWEST_READS), MOST_MEMBERS_SAMPLED)
    portraits = [portrait(each.liked, each.categories) for each in known]
    if len(portraits) < FEWEST_READERS:
        return []
    count = min(MOST_GROUPS, len(portraits) // FEWEST_READERS, round(math.sqrt(len(portraits))))
    labels = _clusters(KeywordMatrix.of(portraits), count)
    groups = (_shared([portraits[row] for row in np.flatnonzero(labels == label)]) for label in range(count))
    return [group for group in groups if group]


def portrait(liked: Mapping[str, float], categories: Mapping[str, float]) -> Group:
    """Keywords and categories count the same. `liked` comes heaviest first."""
    keywords = unit(dict(islice(liked.items(), KEYWORDS_COMPARED)))
    return unit(keywords | unit({CATEGORY + name: share for name, share in categories.items()}))


def nearest_group(groups: Sequence[Group], reader: Group) -> Group:
    likeness = [sum(reader[key] * group[key] for key in reader.keys() & group.keys()) for group in groups]
    return groups[int(np.argmax(likeness))] if max(likeness, default=0) >= LEAST_LIKENESS else {}


def _clusters(portraits: KeywordMatrix, count: int) -> NDArray[np.intp]:
    matrix = portraits.by_row
    centres = matrix[[0]].toarray()
    while len(centres) < count:  # each further seed is the reader least like the seeds so far
        stranger = int((matrix @ centres.T).max(axis=1).argmin())
        centres = np.vstack([centres, matrix[[stranger]].toarray()])
    for _ in range(ROUNDS):
        labels: NDArray[np.intp] = (matrix @ centres.T).argmax(axis=1)
        centres = directions(np.eye(count, dtype=np.float32)[labels].T @ matrix)
    return labels


def _shared(members: Sequence[Group]) -> Group:
    holders: Counter[str] = Counter()
    weights: dict[str, float] = {}
    for member in members:
        holders.update(member.keys())
        for key, weight in member.items():
            weights[key] = weights.get(key, 0) + weight
    common = {key: weight for key, weight in weights.items() if holders[key] >= FEWEST_READERS}
    return unit(heaviest(common, KEYWORDS_A_GROUP))
