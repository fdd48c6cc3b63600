"""Dividing some articles into stories, and deciding which of those keep an old id."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from stories.grouping.likeness import SAME_STORY

LOYALTY = 1.05
"""Articles that are together already need a little less to stay so, or stories would flicker."""
NEVER = 1e9


def partition(
    likeness: NDArray[np.float32], stories: Sequence[int], pinned: Sequence[bool]
) -> list[list[int]]:
    """Average-link clusters, as indexes. Articles pinned to one story stay together, and to two, apart."""
    if len(stories) == 1:
        return [[0]]
    together = np.equal.outer(stories, stories)
    distance = 1 - np.minimum(np.where(together, likeness * LOYALTY, likeness), 0.999, dtype=float)
    decided = np.logical_and.outer(pinned, pinned)
    distance[decided] = np.where(together[decided], 0, NEVER)
    labels = fcluster(linkage(squareform(distance, checks=False), "average"), 1 - SAME_STORY, "distance")
    clusters = defaultdict(list)
    for index, label in enumerate(labels.tolist()):
        clusters[label].append(index)
    return list(clusters.values())


def inherited_ids(
    clusters: list[list[int]], stories: Sequence[int], pinned: Sequence[bool]
) -> dict[int, int]:
    """Each old id goes to the cluster with its pinned articles, or else most of them. Ids below 0 are new."""
    claims = [
        (
            -any(pinned[index] for index in cluster if stories[index] == story),
            story < 0,
            -size,
            abs(story),
            number,
            story,
        )
        for number, cluster in enumerate(clusters)
        for story, size in Counter(stories[index] for index in cluster).items()
    ]
    heirs: dict[int, int] = {}
    given = set()
    for *_, number, story in sorted(claims):
        if number not in heirs and story not in given:
            heirs[number] = story
            given.add(story)
    return heirs
