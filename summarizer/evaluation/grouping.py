"""B³: how far each article's story is the one that people put it in."""

from collections import Counter
from collections.abc import Hashable, Sequence
from statistics import fmean

from summarizer.evaluation.overlap import Overlap


def b_cubed(found: Sequence[Hashable], expected: Sequence[Hashable]) -> Overlap:
    pairs = list(zip(found, expected, strict=True))
    in_both, in_found, in_expected = Counter(pairs), Counter(found), Counter(expected)
    return Overlap(
        fmean(in_both[ours, theirs] / in_found[ours] for ours, theirs in pairs),
        fmean(in_both[ours, theirs] / in_expected[theirs] for ours, theirs in pairs),
    )
