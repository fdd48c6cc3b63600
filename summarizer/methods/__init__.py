"""The summarisers, by name. Each is a function from a coverage and a brief to a summary."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.errors import Refusal
from summarizer.summary import Summary

Method = Callable[[Coverage, Brief], Summary]


class Entry(NamedTuple):
    family: str
    """The module: named rather than imported, so that nobody waits for another method's libraries."""
    picks: str
    uses_corpus: bool = False


METHODS = {
    "nutgraf": Entry("nutgraf", "what happened, without repeats"),
    "paper": Entry("paper", "the k1–k4 formula alone"),
    "lead": Entry("lead", "the opening sentences"),
    "cosine": Entry("cosine", "nearest to the frequent terms"),
    "jaccard": Entry("jaccard", "the most similar pairs"),
    "jaccard-ascending": Entry("jaccard", "the least similar pairs"),
    "jaccard-weighted": Entry("jaccard", "the denser of each pair"),
    "jaccard-two-stage": Entry("jaccard", "a summary of summaries"),
    "centroid": Entry("centrality", "nearest to the text as a whole"),
    "lexrank": Entry("centrality", "most linked to other sentences"),
    "lsa": Entry("lsa", "strongest in the main topics"),
    "csit": Entry("context", "terms that go together", uses_corpus=True),
    "csis": Entry("context", "the same, with WordNet’s links", uses_corpus=True),
}


@cache
def method_named(name: str) -> Method:
    if name not in METHODS:
        raise Refusal(f"There is no method “{name}”. Choose from: {', '.join(METHODS)}.")
    method: Method = getattr(import_module(f"{__name__}.{METHODS[name].family}"), name.replace("-", "_"))
    return method
