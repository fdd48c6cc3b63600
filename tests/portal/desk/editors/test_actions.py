from datetime import timedelta

import pytest

from categorizer.classifier import Verdict
from categorizer.current import current_lists
from categorizer.filing import label_source, refile, source_label
from categorizer.models import Filing
from categorizer.signals import merged, renamed
from ingest.models import Article, Listing
from ingest.roster import add_source
from portal.desk.changes import undo
from portal.desk.editors import actions
from portal.desk.editors.asking import keyword_list
from portal.desk.editors.effects import effects_of
from portal.editions.edition import Edition
from stories.models import Membership
from summarizer.errors import Refusal
from tests.support.categories import EARNINGS, MATCH, VAGUE, decide, do, filed, id_of, keywords_of
from tests.support.site import publish


def shown_under():
    return sorted(story.verdict.category for story in Edition(None).window.stories.values())


def story_of(article):
    return Membership.objects.get(article=article).story_id


@pytest.fixture
def heard():
    heard = []

    def listen(signal, old, new, **_):
        heard.append(("renamed" if signal is renamed else "merged", old, new))

    for signal in (renamed, merged):
        signal.connect(listen)
    yield heard
    for signal in (renamed, merged):
        signal.disconnect(listen)


def test_a_preview_saves_nothing_and_saving_does_what_it_showed(editor):
    vague, labelled, _ = publish(*VAGUE), publish(*VAGUE, category="crime"), publish(*MATCH)
    proposal = keywords_of("lifestyle").add(["kettles", "lane"], 100)
    [move] = effects_of(proposal, current_lists()).moves
    assert (move.article.id, move.to) == (vague.pk, ("lifestyle", False))
    assert filed(vague).endswith("(weak)")
    assert "kettl" not in keywords_of("lifestyle").weights
    change = decide(editor, proposal)
    assert (filed(vague), filed(labelled)) == ("lifestyle", "crime")
    assert change.description == "Added “kettles” and “lane” in lifestyle at 100"
    undo(editor, change)
    assert filed(vague).endswith("(weak)")


def test_moving_a_keyword_turns_its_cw_round(editor):
    decide(editor, keywords_of("sport").move(["coach"], id_of("lifestyle")))
    weights = current_lists().classifier("en").category_weights
    assert weights(Verdict("sport", False))["coach"] == -weights(Verdict("lifestyle", False))["coach"] == -1.6
    assert keywords_of("sport").row("coach")[-2:] == ("lifestyle", 60)


def test_what_is_new_is_counted_from_the_last_review(editor):
    sport = id_of("sport")
    assert keyword_list(sport, "en").new == set()
    review = do(editor, actions.mark_reviewed, keyword_list(sport, "en"))
    do(editor, actions.merge_category, id_of("health"), sport)
    assert {"hospit", "vaccin"} <= keyword_list(sport, "en").new
    assert "coach" not in keyword_list(sport, "en").new
    second = do(editor, actions.mark_reviewed, keyword_list(sport, "en"))
    assert keyword_list(sport, "en").new == set()
    undo(editor, second)
    assert "hospit" in keyword_list(sport, "en").new
    assert undo(editor, review).edits


def test_a_renamed_category_keeps_its_keywords_and_readers_see_the_name(editor, heard):
    publish(*MATCH)
    assert shown_under() == ["sport"]
    change = do(editor, actions.rename_category, id_of("sport"), "  Games &  Play ")
    assert shown_under() == ["games & play"]
    assert "coach" in keywords_of("games & play").weights
    undo(editor, change)
    assert shown_under() == ["sport"]
    assert heard == [("renamed", "sport", "games & play"), ("renamed", "games & play", "sport")]


def test_an_archived_story_that_is_held_follows_a_rename_a_merge_and_their_undoing(editor):
    article = publish(*MATCH)
    Article.objects.update(published=article.published - timedelta(days=30))

    def category():
        edition = Edition(None)
        assert not edition.window.stories
        return edition.story(story_of(article)).verdict.category

    assert category() == "sport"
    do(editor, actions.rename_category, id_of("sport"), "games")
    assert category() == "games"
    merging = do(editor, actions.merge_category, id_of("games"), id_of("health"))
    assert category() == "health"
    undo(editor, merging)
    assert category() == "games"


def test_merging_moves_everything_and_undoing_brings_it_back(editor, heard):
    guessed, labelled, corrected = publish(*MATCH), publish(*VAGUE, category="sport"), publish(*EARNINGS)
    sport, health = id_of("sport"), id_of("health")
    do(editor, actions.label_article, corrected, sport)
    decide(editor, keywords_of("sport").add(["peloton"], 70))
    first = do(editor, actions.merge_category, sport, health)
    assert heard == [("merged", "sport", "health")]
    assert set(shown_under()) == {"health"}
    assert (keywords_of("health").weights["peloton"], source_label(labelled.source_id)) == (70, health)
    assert {"coach", "hospit"} <= keywords_of("health").strong
    newcomer, _ = add_source("https://new.example/feed.xml")
    label_source(newcomer, ["Sports"])
    assert source_label(newcomer.pk) == health

    second = do(editor, actions.merge_category, health, id_of("crime"))
    assert set(shown_under()) == {"crime"}
    undo(editor, second)
    undo(editor, first)
    assert [filed(each) for each in (guessed, labelled, corrected)] == ["sport"] * 3
    assert source_label(labelled.source_id) == sport
    assert ("peloton" in keywords_of("sport").weights, "peloton" in keywords_of("health").weights) == (
        True,
        False,
    )


def test_a_merge_files_nothing_again_and_its_undo_takes_what_the_feeds_brought_meanwhile(editor):
    early = publish(*VAGUE, category="sport")
    merging = do(editor, actions.merge_category, id_of("sport"), id_of("health"))
    assert Filing.objects.get(article=early).filed_under.name == "sport"
    late = publish(*EARNINGS)
    Listing.objects.filter(article=late).update(source=early.source)
    refile([late.pk])
    assert filed(late) == "health"
    undoing = undo(editor, merging).change
    assert (filed(early), filed(late)) == ("sport", "sport")
    undo(editor, undoing)
    assert (filed(early), filed(late)) == ("health", "health")
    assert source_label(early.source_id) == id_of("health")


def test_a_merge_is_not_undone_while_another_category_has_the_name(editor):
    merging = do(editor, actions.merge_category, id_of("science"), id_of("technology"))
    do(editor, actions.rename_category, id_of("technology"), "science")
    with pytest.raises(Refusal, match="already a category"):
        undo(editor, merging)


def test_a_new_category_can_be_taken_back_only_while_nothing_rests_on_it(editor):
    article = publish(*VAGUE)
    adding = do(editor, actions.add_category, "Tea")
    deciding = decide(editor, keywords_of("tea").add(["kettle"]))
    assert filed(article) == "tea"
    with pytest.raises(Refusal, match="Merge it into another"):
        undo(editor, adding)
    undo(editor, deciding)
    removing = undo(editor, adding).change
    assert "tea" not in current_lists().ids
    undo(editor, removing)
    assert "tea" in current_lists().ids


@pytest.mark.parametrize("name", ["", "SPORT", "=sum(a1)", "..", "x" * 41, "a\x07b"])
def test_a_bad_name_is_refused(editor, name):
    with pytest.raises(Refusal):
        do(editor, actions.add_category, name)


def test_a_merge_is_undone_although_one_of_its_articles_has_been_pruned(editor):
    one, other, pruned = publish(*MATCH), publish(*EARNINGS), publish(*VAGUE)
    merging = do(editor, actions.merge_stories, [story_of(each) for each in (one, other, pruned)])
    pruned.delete()
    undo(editor, merging)
    assert story_of(one) != story_of(other)


def test_stories_are_merged_and_split_and_both_undone(editor):
    one, other = publish(*MATCH), publish(*EARNINGS)
    merging = do(editor, actions.merge_stories, [story_of(one), story_of(other)])
    assert merging.description == "Merged the stories “United win the cup” and “Profit warning”"
    splitting = do(editor, actions.split_story, story_of(one), [other.pk])
    assert story_of(one) != story_of(other)
    undo(editor, splitting)
    assert story_of(one) == story_of(other)
    undo(editor, merging)
    assert (story_of(one), story_of(other)) == (one.membership.story_id, other.membership.story_id)
