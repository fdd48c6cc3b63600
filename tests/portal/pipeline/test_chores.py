from datetime import timedelta

import pytest
from django.utils import timezone

from ingest.models import Article, Stage
from portal.pipeline import leases, periodic, status
from portal.pipeline.batches import process_fetched
from portal.pipeline.chores import redo_old_analyses
from portal.pipeline.leases import lease
from portal.pipeline.milestones import reach, reached
from portal.pipeline.periodic import Chore, all_chores, run_due_chores
from summarizer import analysis
from tests.support.site import publish

HOUR = timedelta(hours=1)


@pytest.fixture
def runs(db, monkeypatch):
    runs = []
    chores = [Chore("broken", lambda: 1 / 0, 24 * HOUR), Chore("hourly", lambda: runs.append(1), HOUR)]
    monkeypatch.setattr(periodic, "all_chores", lambda: chores)
    monkeypatch.setattr(leases, "AFTER_A_FAILURE", timedelta(seconds=-1))
    return runs


@pytest.mark.parametrize(("hours_ago", "expected"), [(0.5, 0), (1.5, 1), (-48, 1)])
def test_a_chore_runs_once_a_period_even_if_another_is_broken(runs, hours_ago, expected):
    reach("hourly", timezone.now() - hours_ago * HOUR)
    run_due_chores()
    run_due_chores()
    assert len(runs) == expected


def test_a_chore_in_other_hands_is_left(runs):
    with lease("hourly"):
        run_due_chores()
    assert runs == []


def test_a_chore_that_keeps_failing_rests_for_less_than_its_period(runs, caplog):
    for _ in range(10):
        run_due_chores()
    assert caplog.text.count("The chore broken failed.") == 3
    assert timezone.now() < reached("broken") + 24 * HOUR < timezone.now() + HOUR


def test_every_apps_chores_run_on_an_empty_site(db, caplog):
    run_due_chores()
    names = [chore.name for chore in all_chores()]
    assert "portal.pipeline: prune" in names
    assert [name for name in names if not reached(name)] == [], caplog.text


def test_old_analyses_are_redone_while_their_articles_stay_readable(db):
    article = publish("Ferry returns", "The ferry is back in service. It was away for a month.")
    Article.objects.update(analysis_version=analysis.VERSION + 1, stored_analysis=b"of another shape")
    redo_old_analyses()
    assert status.counts()["articles"] == status.counts()["pending"] == 1
    process_fetched()
    redone = Article.objects.get()
    assert bytes(redone.stored_analysis) == bytes(article.stored_analysis)
    assert redone.membership.story_id == article.membership.story_id


@pytest.mark.parametrize(("minutes_late", "expected"), [(1, ["tidying"]), (6, ["tidying", "learning"])])
def test_learning_gives_way_to_a_backlog_for_a_while(db, monkeypatch, minutes_late, expected):
    chores = [Chore("tidying", bool, HOUR), Chore("learning", bool, HOUR, learns=True)]
    monkeypatch.setattr(periodic, "all_chores", lambda: chores)
    monkeypatch.setattr(periodic, "RUSH", 1)
    for chore in chores:
        reach(chore.name, timezone.now() - HOUR - timedelta(minutes=minutes_late))
    publish("Ferry returns", "The ferry is back in service.")
    assert periodic.due_chores() == chores
    Article.objects.update(stage=Stage.EXTRACT)
    assert [chore.name for chore in periodic.due_chores()] == expected


@pytest.mark.parametrize("has_work", [False, True])
def test_a_heavy_chore_is_left_for_another_process_and_only_if_it_has_work(db, monkeypatch, has_work):
    runs, minute = [], timedelta(minutes=1)
    heavy = Chore("heavy", lambda: runs.append("heavy"), minute, heavy_when=lambda: has_work)
    light = Chore("light", lambda: runs.append("light"), minute)
    monkeypatch.setattr(periodic, "all_chores", lambda: [heavy, light])
    assert (periodic.run_light_chores(), runs) == ([heavy] * has_work, ["light"])
    periodic.run_heavy_chores()
    assert runs == ["light"] + ["heavy"] * has_work
