import json
from datetime import timedelta

import pytest
from django.utils import timezone

from ingest.models import Article
from stories import membership
from stories.chores import forget_empty_stories
from stories.editing import merge_stories, restore_placements, split_story
from stories.grouping import Grouper
from stories.links import resolve_story
from stories.membership import group_articles
from stories.models import Membership, Story
from stories.revisions import current_revision, start_epoch, touch_articles
from summarizer.errors import Refusal
from tests.support.sagas import BRIDGE, FIRE, MINISTER, STRIKE, revise
from tests.support.site import publish

pytestmark = pytest.mark.django_db


def story_of(article):
    return Membership.objects.get(article=article).story_id


@pytest.fixture
def another_process(monkeypatch):
    """Runs a function with a memory of its own, and leaves this process's as it was."""

    def run(function, *arguments):
        with monkeypatch.context() as patch:
            patch.setattr(membership, "_memory", None)
            patch.setattr(membership, "_lock", membership.threading.Lock())
            return function(*arguments)

    return run


def test_reports_of_one_event_share_a_story_and_a_reprint_is_a_copy():
    first, fire = publish(*BRIDGE.first, "Wire", hours_ago=1), publish(*FIRE.first, "Wire")
    rewrite, reprint = publish(*BRIDGE.rewrite, "Courier"), publish(*BRIDGE.first, "Observer")
    assert story_of(first) == story_of(rewrite) == story_of(reprint) != story_of(fire)
    assert [each.membership.copy_of for each in (first, rewrite, reprint)] == [None, None, first.pk]
    assert Story.objects.get(pk=story_of(first)).revision == current_revision()


def test_grouping_twice_changes_nothing():
    articles = [publish(*report) for report in (BRIDGE.first, BRIDGE.rewrite, FIRE.first)]
    before = list(map(story_of, articles))
    group_articles(articles)
    assert list(map(story_of, articles)) == before
    assert Story.objects.count() == 2


def test_workers_see_each_others_articles_and_revisions(another_process):
    fire = publish(*FIRE.first)
    first = another_process(publish, *BRIDGE.first)
    assert story_of(publish(*BRIDGE.rewrite, "Courier")) == story_of(first)
    another_process(revise, fire, STRIKE.first)
    assert story_of(publish(*STRIKE.rewrite, "Courier")) == story_of(fire)


def test_a_worker_that_is_overtaken_thinks_again(another_process, monkeypatch):
    rival = publish(*FIRE.first, "Courier")
    Membership.objects.filter(article=rival).delete()
    start_epoch()
    regroup, interruptions = Grouper.regroup, [rival]

    def interrupted(grouper, arrived):
        if interruptions:
            another_process(group_articles, [interruptions.pop()])
        return regroup(grouper, arrived)

    monkeypatch.setattr(Grouper, "regroup", interrupted)
    assert story_of(publish(*FIRE.rewrite)) == story_of(rival)


def test_stories_that_converge_merge_and_the_old_link_leads_on():
    first, second = publish(*BRIDGE.first), publish(*FIRE.first, "Courier")
    kept, lost = story_of(first), story_of(second)
    revise(second, BRIDGE.rewrite)
    assert story_of(first) == story_of(second) == resolve_story(lost) == resolve_story(kept) == kept
    assert resolve_story(lost + 100) is None


def test_a_story_that_drifts_splits_and_its_larger_part_keeps_the_id():
    articles = [publish(*report, f"Outlet {number}") for number, report in enumerate(BRIDGE)]
    story = story_of(articles[0])
    revise(articles[0], FIRE.first)
    assert story_of(articles[1]) == story_of(articles[2]) == story != story_of(articles[0])


def test_an_old_article_stays_in_its_story_when_it_comes_through_again():
    articles = [publish(*report, hours_ago=200) for report in BRIDGE[:2]]
    Membership.objects.update(open_until=timezone.now() - timedelta(hours=1))
    revise(articles[0], FIRE.first)
    assert story_of(articles[0]) == story_of(articles[1])


@pytest.mark.parametrize("announced", [True, False])
def test_a_deleted_article_is_forgotten(announced):
    first = publish(*BRIDGE.first)
    publish(*FIRE.first)
    story = story_of(first)
    if announced:
        touch_articles([first.pk])
    Article.objects.filter(pk=first.pk).delete()
    assert story_of(publish(*BRIDGE.rewrite)) != story


def test_emptied_stories_go_and_redirects_stay():
    pruned, one, other = (publish(*saga.first) for saga in (BRIDGE, FIRE, STRIKE))
    emptied, merged = story_of(pruned), story_of(other)
    pruned.delete()
    merge_stories([story_of(one), merged])
    publish(*MINISTER.first)
    forget_empty_stories()
    assert (resolve_story(emptied), resolve_story(merged)) == (None, story_of(one))


def test_an_editors_merge_holds_until_it_is_undone():
    bridge, fire = publish(*BRIDGE.first), publish(*FIRE.first)
    apart = [story_of(bridge), story_of(fire)]
    edit = merge_stories(apart)
    group_articles([bridge, fire])
    assert story_of(bridge) == story_of(fire) == resolve_story(apart[1]) == edit.story == apart[0]
    restore_placements(json.loads(json.dumps(edit.before)))
    assert [story_of(bridge), story_of(fire)] == list(map(resolve_story, apart)) == apart
    assert not Membership.objects.filter(pinned=True).exists()


def test_an_editors_split_holds_until_it_is_undone():
    first, rewrite = publish(*BRIDGE.first), publish(*BRIDGE.rewrite, "Courier")
    story = story_of(first)
    edit = split_story(story, [rewrite.pk])
    later = publish(*BRIDGE.development, "Wire")
    assert [story_of(each) for each in (first, rewrite, later)] == [story, edit.story, story]
    restore_placements(edit.before)
    assert story_of(rewrite) == resolve_story(edit.story) == story


def test_a_link_survives_two_merges():
    first, second, third = (story_of(publish(*saga.first)) for saga in (BRIDGE, FIRE, STRIKE))
    merge_stories([second, third])
    merge_stories([first, third])
    assert resolve_story(third) == resolve_story(second) == first


def test_edits_that_make_no_sense_are_refused():
    first, other = publish(*BRIDGE.first), publish(*FIRE.first)
    story = story_of(first)
    for edit, arguments, message in [
        (merge_stories, [[story, story]], "two different"),
        (merge_stories, [[story, 10**30]], "no story"),
        (split_story, [story, []], "at least one"),
        (split_story, [story, [first.pk]], "at least one"),
        (split_story, [story, [other.pk]], "no longer"),
    ]:
        with pytest.raises(Refusal, match=message):
            edit(*arguments)
