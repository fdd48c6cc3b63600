"""Whether a story that has been read deserves to come back, and how it unfolded."""

from collections.abc import Container, Sequence
from itertools import combinations

from summarizer.analysis import Analysis
from summarizer.coverage import Coverage
from summarizer.novelty import Knowledge

CORROBORATING_STEMS = 3


def is_development(unread: Coverage, voices: Sequence[str], markers: Container[str]) -> bool:
    """Whether there is news that matters, or that several voices lead with.

    `voices` names the outlet behind each unread document; copies of a wire text share one.
    `markers` are the stems that mark important news in the story's category.
    """
    knowledge = Knowledge(unread.earlier)
    leads = []
    for document, voice in zip(unread.documents, voices, strict=True):
        news = knowledge.news_in(document, wary=True)
        if news.turn or any(stem in markers for stem in news.gist.intersection(document.title_stems)):
            return True
        leads.append((voice, news.gist))
    return any(
        voice != other_voice and len(gist & other_gist) >= CORROBORATING_STEMS
        for (voice, gist), (other_voice, other_gist) in combinations(leads, 2)
    )


def timeline(documents: Sequence[Analysis]) -> list[list[int]]:
    """For each of a story's documents, oldest first, the sentences that were news when it appeared."""
    knowledge, steps = Knowledge(), []
    for document in documents:
        novel = knowledge.news_in(document, wary=True).sentences
        steps.append([index for index, new in enumerate(novel) if new])
        knowledge.add(document)
    return steps
