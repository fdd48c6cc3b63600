"""Retraining one language from a bounded sample of the site's articles."""

from collections import Counter
from itertools import batched

from django.db import transaction
from django.utils import timezone

from categorizer.classifier import KeywordLists
from categorizer.corpus import Corpus
from categorizer.current import Lists, current_lists, hold_lists, lists_changed
from categorizer.filing import BATCH, recent_filings
from categorizer.held_out import held_out_verdicts
from categorizer.learning import learn
from categorizer.models import Basis, Filing, Learning
from ingest.models import Article

TRUST = {Basis.EDITOR: 3.0, Basis.FEED: 1.0, Basis.TAG: 0.7}
"""In ordinary examples, the most trusted first."""
MOST_LABELLED = 4400
"""Shared equally between the categories."""
MOST_UNLABELLED = 2000
EXAMPLES_A_KEYWORD = 3


def retrain(language: str) -> None:
    """Learns outside any transaction, then swaps the lists in with one write."""
    started = timezone.now()
    learning = Learning.objects.filter(language=language)
    # Cleared first, so that a correction made while this runs asks for another run.
    learning.update(outdated=False)
    lists = current_lists()
    corpus, article_ids = _read(language, lists)
    starters = lists.starters(language)
    outcomes = held_out_verdicts(corpus, starters, lists.in_language(language).decisions)
    learned = learn(corpus, starters)
    stored = {
        "articles": len(corpus),
        "labelled": Counter(lists.ids[label] for label in corpus.labels if label),
        "confusion": [
            [lists.ids[label], lists.ids[verdict.category], verdict.weak, count]
            for (label, verdict), count in outcomes.items()
        ],
        "lists": {lists.ids[name]: keywords for name, keywords in learned.items()},
        "glossary": corpus.glossary({stem for keywords in learned.values() for stem in keywords}),
        "examples": _examples(corpus, article_ids, learned),
    }
    with transaction.atomic():
        hold_lists()
        learning.update(trained=started, **stored)
        recent_filings().filter(language=language, basis=Basis.GUESS).update(stale=True)
        lists_changed()


def _read(language: str, lists: Lists) -> tuple[Corpus, list[int]]:
    newest = Filing.objects.filter(language=language).order_by("-article").values_list("article", flat=True)
    sample: dict[int, tuple[str | None, float]] = {}
    for category, name in lists.categories.items():
        room = MOST_LABELLED // len(lists.categories)
        for basis, trust in TRUST.items():
            taken = list(newest.filter(basis=basis, category=category, stale=False)[:room])
            sample |= dict.fromkeys(taken, (name, trust))
            room -= len(taken)
    sample |= dict.fromkeys(newest.filter(basis=Basis.GUESS)[:MOST_UNLABELLED], (None, 0.0))

    corpus, article_ids, wanted = Corpus(language), [], sorted(sample, reverse=True)
    for batch in batched(wanted, BATCH):
        for article in Article.objects.filter(pk__in=batch).order_by("-pk"):
            corpus.add(article.analysis(), *sample[article.pk])
            article_ids.append(article.pk)
    return corpus, article_ids


def _examples(corpus: Corpus, article_ids: list[int], learned: KeywordLists) -> dict[str, list[int]]:
    """For each keyword, the articles in which it weighs most."""
    by_stem = corpus.matrix().tocsc()
    examples = {}
    for stem in {stem for keywords in learned.values() for stem in keywords} & corpus.columns.keys():
        uses = slice(*by_stem.indptr[corpus.columns[stem] :][:2])
        rows = by_stem.indices[uses][(-by_stem.data[uses]).argsort()[:EXAMPLES_A_KEYWORD]]
        examples[stem] = [article_ids[row] for row in rows]
    return examples
