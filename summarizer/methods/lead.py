"""The baseline to beat: every document's first sentence, then every second one, and so on."""

from itertools import groupby

from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.methods.ranking import best_first, take
from summarizer.summary import Summary


def lead(coverage: Coverage, brief: Brief) -> Summary:
    documents = groupby(coverage.sentences, lambda sentence: sentence.document)
    earliness = [-position for _, sentences in documents for position, _ in enumerate(sentences)]
    return take(best_first(earliness), coverage, brief)
