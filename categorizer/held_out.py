"""Accuracy on labelled articles that the lists were not learned from."""

from collections import Counter
from collections.abc import Mapping

from categorizer.classifier import Classifier, KeywordLists, Verdict, verdict_of
from categorizer.corpus import Corpus
from categorizer.decisions import Decision, decided
from categorizer.learning import learn

FOLDS = 5
ENOUGH_TESTED = 200


def held_out_verdicts(
    corpus: Corpus, starters: KeywordLists, decisions: Mapping[str, Mapping[str, Decision]]
) -> Counter[tuple[str, Verdict]]:
    """How often each label got each verdict, from lists learned without that fifth of the labelled articles.

    A small site holds out each fifth in turn; a large one stops once enough articles are tested.
    """
    labelled = sorted((label, row) for row, label in enumerate(corpus.labels) if label)
    outcomes: Counter[tuple[str, Verdict]] = Counter()
    for fold in range(min(FOLDS, len(labelled))):
        labels, rows = zip(*labelled[fold::FOLDS], strict=True)
        lists = learn(corpus, starters, held_out=rows)
        classifier = Classifier({name: decided(lists[name], decisions[name]) for name in lists})
        verdicts = (verdict_of(classifier.cosines(vector)) for vector in corpus.vectors(rows))
        outcomes.update(zip(labels, verdicts, strict=True))
        if outcomes.total() >= ENOUGH_TESTED:
            break
    return outcomes
