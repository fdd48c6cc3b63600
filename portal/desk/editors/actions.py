"""What editors do, each as part of a logged change. Pages and the API call these inside `changing`."""

from collections import defaultdict
from collections.abc import Collection

from django.utils import timezone
from django.utils.text import capfirst, get_text_list

from categorizer import categories
from categorizer.current import current_lists
from categorizer.decisions import Proposal, check_proposal
from categorizer.keyword_list import KeywordList
from categorizer.keywords import decisions_of
from categorizer.models import SourceLabel
from ingest.models import Article
from portal.desk.changes import Draft
from portal.desk.editors import aspects
from stories import editing

MOST_NAMED = 4


def decide(change: Draft, proposal: Proposal) -> None:
    check_proposal(proposal)
    change.describe(describe(proposal))
    for keyword, decision in proposal.items():
        change.set(aspects.DECISION, aspects.keyword_key(keyword), aspects.logged_decision(decision))


def describe(proposal: Proposal) -> str:
    """Such as: Banned “goal” in sport; added “goal” in business at 60."""
    lists = current_lists()
    groups = defaultdict(list)
    for keyword, decision in proposal.items():
        word = decision.word if decision else lists.in_language(keyword.language).word(keyword.stem)
        verb = decision.ruling.value if decision else "reset"
        groups[verb, lists.name_of(keyword.category)].append((word, decision.weight if decision else 0))
    if len(groups) > MOST_NAMED:
        names = sorted({name for _, name in groups})
        return f"Changed {len(proposal):,} keywords in {_listed(names, 'categories')}"
    phrases = []
    for (verb, name), decided in groups.items():
        weights = {weight for _, weight in decided}
        at = f" at {weights.pop()}" if len(weights) == 1 and verb in ("added", "reweighted") else ""
        phrases.append(f"{verb} {_listed([f'“{word}”' for word, _ in decided], 'keywords')} in {name}{at}")
    return str(capfirst("; ".join(phrases)))


def mark_reviewed(change: Draft, keywords: KeywordList) -> None:
    change.describe(f"Reviewed the keywords of {keywords.name} ({keywords.language})")
    review = [timezone.now().isoformat(), sorted(keywords.strong)]
    change.set(aspects.REVIEW, f"{keywords.category}:{keywords.language}", review)


def label_article(change: Draft, article: Article, category: int) -> None:
    change.describe(f"Filed “{article.title}” under {current_lists().name_of(category)}")
    change.set(aspects.ARTICLE_LABEL, article.pk, category)


def add_category(change: Draft, typed: str) -> int:
    name = categories.tidy_name(typed)
    change.describe(f"Added the category {name}")
    category = categories.add_category(name)
    change.note(aspects.CATEGORY_NAME, category, None, name)
    return category


def rename_category(change: Draft, category: int, typed: str) -> None:
    name = categories.tidy_name(typed)
    change.describe(f"Renamed {current_lists().name_of(category)} to {name}")
    change.set(aspects.CATEGORY_NAME, category, name)


def merge_category(change: Draft, category: int, into: int) -> None:
    """Where both categories have a decision on a keyword, the one that stays keeps its own."""
    lists = current_lists()
    change.describe(f"Merged {lists.name_of(category)} into {lists.name_of(into)}")
    kept = decisions_of(into)
    for keyword, decision in decisions_of(category).items():
        # A word banned from one half of the new category may well belong to the other.
        if decision.weight > 0 and (there := keyword._replace(category=into)) not in kept:
            change.set(aspects.DECISION, aspects.keyword_key(there), aspects.logged_decision(decision))
    change.set(aspects.MERGED_INTO, category, into)
    # After the merge, when the two labels mean the same, and so no article needs to be filed again.
    for source in SourceLabel.in_force.filter(category=category).values_list("source", flat=True):
        change.set(aspects.SOURCE_LABEL, source, into)


def merge_stories(change: Draft, story_ids: Collection[int]) -> int:
    edit = editing.merge_stories(story_ids)
    firsts = {story: article for article, story, _ in sorted(edit.before, reverse=True)}
    change.describe(f"Merged the stories {_titles(firsts.values())}")
    return _note_placements(change, edit)


def split_story(change: Draft, story_id: int, article_ids: Collection[int]) -> int:
    edit = editing.split_story(story_id, article_ids)
    change.describe(f"Split off {_titles(article_ids)} as a new story")
    return _note_placements(change, edit)


def _note_placements(change: Draft, edit: editing.Edit) -> int:
    for article, story, pinned in edit.before:
        change.note(aspects.PLACEMENT, article, [story, pinned], aspects.PLACEMENT.read(str(article)))
    return edit.story


def _titles(article_ids: Collection[int]) -> str:
    titles = Article.objects.filter(pk__in=list(article_ids)).order_by("pk").values_list("title", flat=True)
    return _listed([f"“{title}”" for title in titles], "articles")


def _listed(names: list[str], kind: str) -> str:
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1:,} more {kind}"]
    return str(get_text_list([*names], "and"))
