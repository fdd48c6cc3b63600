"""Adding, renaming and merging categories."""

import re
from itertools import batched

from django.db import transaction

from categorizer.current import hold_lists, lists_changed
from categorizer.filing import BATCH, recent_filings, refile, refile_sources
from categorizer.models import LONGEST_NAME, Basis, Category, Filing, Learning, SourceLabel
from categorizer.signals import merged, refiled, renamed, unmerged
from summarizer.errors import Refusal

MOST_CATEGORIES = 35
"""As many as there are keys left for filing an article at the desk."""
ANNOUNCED_AT_ONCE = 5000


def tidy_name(typed: str) -> str:
    name = " ".join(typed.lower().split())
    if len(name) > LONGEST_NAME or not re.match(r"[^\W_]", name) or not name.isprintable():
        raise Refusal(
            f"A category’s name starts with a letter or a digit, and has at most {LONGEST_NAME} characters."
        )
    return name


def category_name(category_id: int) -> str | None:
    return Category.with_merged.filter(pk=category_id).values_list("name", flat=True).first()


def merged_into(category_id: int) -> int | None:
    return Category.with_merged.filter(pk=category_id).values_list("merged_into", flat=True).first()


@transaction.atomic
def add_category(typed: str, category_id: int | None = None) -> int:
    _check_room(name := tidy_name(typed))
    category = Category.objects.create(pk=category_id, name=name)
    _changed()
    return category.pk


@transaction.atomic
def rename_category(category_id: int, typed: str) -> None:
    old, new = hold_lists().name_of(category_id), tidy_name(typed)
    _check_free(new)
    Category.objects.filter(pk=category_id).update(name=new)
    lists_changed()
    renamed.send(Category, old=old, new=new)


@transaction.atomic
def remove_category(category_id: int) -> None:
    """Only one that no person's work rests on, such as one just added."""
    lists = hold_lists()
    name, filings = lists.name_of(category_id), Filing.objects.filter(category=category_id)
    category = Category.objects.get(pk=category_id)
    if (
        filings.filter(basis=Basis.EDITOR).exists()
        or category.decisions.exists()
        or SourceLabel.objects.filter(category=category).exists()
        or Category.with_merged.filter(merged_into=category).exists()
    ):
        raise Refusal(
            f"“{name}” has labels, keywords or merged categories by now. Merge it into another instead."
        )
    meanwhile = next(other for other in lists.categories if other != category_id)
    moved = list(filings.values_list("article", flat=True))
    filings.update(category=meanwhile, filed_under=meanwhile, basis=Basis.GUESS, weak=True, stale=True)
    category.delete()
    _changed()
    for batch in batched(moved, ANNOUNCED_AT_ONCE):
        refiled.send(Filing, article_ids=batch)
    refile(sorted(moved)[-BATCH:])  # and the older ones in the background


@transaction.atomic
def merge_category(category_id: int, into: int) -> None:
    """Its articles and its learned keywords move. Feeds' labels and decisions are the caller's to move."""
    lists = hold_lists()
    old, new = lists.name_of(category_id), lists.name_of(into)
    if category_id == into:
        raise Refusal("Choose another category to merge this one into.")
    if len(lists.categories) <= 2:
        raise Refusal("A site needs at least two categories.")
    Category.objects.filter(pk=category_id).update(merged_into=into)
    _changed()
    Filing.objects.filter(category=category_id).update(category=into)
    merged.send(Category, old=old, new=new)


@transaction.atomic
def unmerge_category(category_id: int) -> None:
    lists, name = hold_lists(), Category.with_merged.get(pk=category_id).name
    _check_room(name)
    Category.with_merged.filter(pk=category_id).update(merged_into=None)
    _changed()
    its_own = [category for category, home in hold_lists().homes.items() if home == category_id]
    Filing.objects.filter(filed_under__in=its_own).update(category=category_id)
    unmerged.send(Category, old=name, new=lists.name_of(lists.homes[category_id]))
    # What its feeds brought while it was merged has never been in it.
    feeds = SourceLabel.in_force.filter(category=category_id).values_list("source", flat=True)
    refile_sources(list(feeds), Filing.objects.filter(basis=Basis.FEED, filed_under=lists.homes[category_id]))


def _check_room(name: str) -> None:
    _check_free(name)
    if len(hold_lists().categories) >= MOST_CATEGORIES:
        raise Refusal(f"A site can have {MOST_CATEGORIES} categories. Merge two to make room.")


def _check_free(name: str) -> None:
    if name in hold_lists().ids:
        raise Refusal(f"There is already a category “{name}”.")


def _changed() -> None:
    lists_changed()
    Learning.objects.update(outdated=True)
    # A new name may be one that publishers use for a section.
    recent_filings().filter(basis__lt=Basis.FEED, stale=False).update(stale=True)
