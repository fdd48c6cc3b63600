"""Storing editors' decisions and reviews."""

from collections.abc import Iterable
from datetime import datetime

from categorizer.current import current_lists, hold_lists, lists_changed
from categorizer.decisions import Decision, Keyword, Ruling
from categorizer.filing import recent_filings, refile
from categorizer.models import Basis, KeywordDecision, Learning, Review
from categorizer.recent import moves, recent_articles


def decision_on(keyword: Keyword) -> Decision | None:
    row = KeywordDecision.objects.filter(**keyword._asdict()).first()
    return Decision(Ruling(row.ruling), row.weight, row.word) if row else None


def decisions_of(category_id: int) -> dict[Keyword, Decision]:
    """In every language."""
    return {
        Keyword(category_id, row.language, row.stem): Decision(Ruling(row.ruling), row.weight, row.word)
        for row in KeywordDecision.objects.filter(category=category_id)
    }


def store_decision(keyword: Keyword, decision: Decision | None) -> None:
    """Follow a run of these with `apply_decisions`, in the same transaction."""
    current_lists().name_of(keyword.category)
    KeywordDecision.objects.filter(**keyword._asdict()).delete()
    if decision:
        KeywordDecision.objects.create(
            category_id=keyword.category, language=keyword.language, stem=keyword.stem, **decision._asdict()
        )


def apply_decisions(languages: Iterable[str]) -> None:
    """The articles that a preview tries are refiled now, and other recent ones in the background."""
    lists_changed()
    lists = hold_lists()
    for language in languages:
        Learning.objects.filter(language=language).update(outdated=True)
        recent_filings().filter(language=language, basis=Basis.GUESS, stale=False).update(stale=True)
        moved = moves(recent_articles(lists, language), lists.classifier(language))
        refile([move.article.id for move in moved])


def last_review(category_id: int, language: str) -> Review | None:
    return Review.objects.filter(category=category_id, language=language).first()


def store_review(category_id: int, language: str, review: tuple[datetime, list[str]] | None) -> None:
    """When it was made, and the strong keywords at that time."""
    current_lists().name_of(category_id)
    Review.objects.filter(category=category_id, language=language).delete()
    if review:
        Review.objects.create(category_id=category_id, language=language, reviewed=review[0], stems=review[1])
