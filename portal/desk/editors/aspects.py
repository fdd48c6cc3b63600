"""The values that editors change, as the log reads and writes them."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from categorizer import categories, keywords
from categorizer.decisions import Decision, Keyword, Ruling
from categorizer.filing import editor_label, set_editor_label, set_source_label, source_label
from ingest import sql
from portal.desk.changes import Aspect
from stories.editing import restore_placements
from stories.models import Membership


def keyword_key(keyword: Keyword) -> str:
    return ":".join(map(str, keyword))


def _keyword(key: str) -> Keyword:
    category, language, stem = key.split(":", 2)
    return Keyword(int(category), language, stem)


def logged_decision(decision: Decision | None) -> list[Any] | None:
    return list(decision) if decision else None


def _write_decision(key: str, value: list[Any] | None) -> None:
    keywords.store_decision(_keyword(key), Decision(Ruling(value[0]), *value[1:]) if value else None)


def _read_review(key: str) -> list[Any] | None:
    category, language = key.split(":")
    review = keywords.last_review(int(category), language)
    return [review.reviewed.isoformat(), review.stems] if review else None


def _write_review(key: str, value: list[Any] | None) -> None:
    category, language = key.split(":")
    keywords.store_review(
        int(category), language, (datetime.fromisoformat(value[0]), value[1]) if value else None
    )


def _write_name(key: str, name: str | None) -> None:
    if name is None:
        categories.remove_category(int(key))
    elif categories.category_name(int(key)) is None:
        categories.add_category(name, int(key))
    else:
        categories.rename_category(int(key), name)


def _write_merge(key: str, into: int | None) -> None:
    if into is None:
        categories.unmerge_category(int(key))
    else:
        categories.merge_category(int(key), into)


def _read_placement(key: str) -> list[Any] | None:
    query = f"SELECT story_id, pinned FROM {Membership._meta.db_table} WHERE article_id = %s"
    return next(map(list, sql.rows(query, [int(key)])), None)


def _write_placements(places: Mapping[str, Any]) -> None:
    restore_placements([(int(key), story, pinned) for key, (story, pinned) in places.items()])


DECISION = Aspect(
    "keyword.decision",
    lambda key: logged_decision(keywords.decision_on(_keyword(key))),
    _write_decision,
    settle=lambda keys: keywords.apply_decisions({_keyword(key).language for key in keys}),
)
REVIEW = Aspect("category.review", _read_review, _write_review)
CATEGORY_NAME = Aspect("category.name", lambda key: categories.category_name(int(key)), _write_name)
MERGED_INTO = Aspect("category.merge", lambda key: categories.merged_into(int(key)), _write_merge)
SOURCE_LABEL = Aspect(
    "source.label", lambda key: source_label(int(key)), lambda key, label: set_source_label(int(key), label)
)
ARTICLE_LABEL = Aspect(
    "article.label", lambda key: editor_label(int(key)), lambda key, label: set_editor_label(int(key), label)
)
PLACEMENT = Aspect(
    "article.story",
    _read_placement,
    write_together=_write_placements,
    perishable=True,
)
