"""What a proposal would do to recent articles and their summaries, worked out before it is saved."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from categorizer.classifier import Verdict
from categorizer.current import Lists
from categorizer.decisions import Proposal
from categorizer.recent import Move, moves, recent_articles
from portal.editions.edition import Edition
from stories.models import Membership

SUMMARIES_TRIED = 8
SUMMARIES_SHOWN = 2


class Line(NamedTuple):
    text: str
    differs: bool


class Rewrite(NamedTuple):
    title: str
    before: list[Line]
    after: list[Line]


@dataclass(frozen=True)
class Effects:
    articles_tried: int
    moves: list[Move]
    summaries_tried: int
    rewrites: list[Rewrite]


def effects_of(proposal: Proposal, lists: Lists) -> Effects:
    supposed = lists.supposing(proposal)
    stems = defaultdict(set)
    for keyword in proposal:
        stems[keyword.language].add(keyword.stem)
    tried = 0
    moved: list[Move] = []
    touched: dict[int, float] = {}
    for language, changed in stems.items():
        articles = recent_articles(lists, language)
        now, then = lists.classifier(language), supposed.classifier(language)
        tried += len(articles)
        moved += moves(articles, then)
        for article in articles:
            if shared := changed & article.text.vector.keys():
                before, after = (each.category_weights(article.verdict) for each in (now, then))
                shifts = (
                    article.text.vector[stem] * abs(before.get(stem, 0) - after.get(stem, 0))
                    for stem in shared
                )
                touched[article.id] = sum(shifts)
    likeliest = [move.article.id for move in moved[: SUMMARIES_TRIED // 2]]
    likeliest += sorted(filter(touched.get, touched), key=touched.__getitem__, reverse=True)
    verdicts = {move.article.id: move.to for move in moved}
    return Effects(tried, moved, *_rewrites(likeliest[:SUMMARIES_TRIED], verdicts, lists, supposed))


def _rewrites(
    article_ids: list[int], verdicts: dict[int, Verdict], lists: Lists, supposed: Lists
) -> tuple[int, list[Rewrite]]:
    """How many stories were summarised both ways, and the first whose generic summary would differ."""
    story_of = dict(Membership.objects.filter(article__in=article_ids).values_list("article", "story"))
    now, then = Edition(None), Edition(None)
    now.lists, then.lists = lists, supposed
    stories = now.stories(dict.fromkeys(story_of[article] for article in article_ids if article in story_of))
    rewrites: list[Rewrite] = []
    for story in stories:
        # A story follows its articles when most of them move.
        moving = [verdicts[article] for article in story.item.articles if article in verdicts]
        later = replace(story, verdict=moving[0]) if len(moving) * 2 > len(story.reports) else story
        before, after = (
            [sentence.text for sentence in edition.summaries([edition.whole_angle(each)])[0]]
            for edition, each in ((now, story), (then, later))
        )
        if before != after:
            rewrites.append(Rewrite(story.reports[0].title, _lines(before, after), _lines(after, before)))
        if len(rewrites) == SUMMARIES_SHOWN:
            break
    return len(stories), rewrites


def _lines(sentences: list[str], others: list[str]) -> list[Line]:
    return [Line(sentence, sentence not in others) for sentence in sentences]
