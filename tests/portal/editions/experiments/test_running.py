from datetime import timedelta

import pytest
from django.utils import timezone

from portal.editions.edition import Edition
from portal.editions.experiments import blind, results, running
from portal.editions.experiments.exposures import TRIAL_SUMMARIES, log_exposure
from portal.editions.models import Exposure, Tally, Trial
from portal.editions.tuning import Tuning, in_force, roll_back, set_tuning
from profiles.models import User
from summarizer import Refusal, Weights
from tests.support.news import FERRY
from tests.support.site import publish

STRONGER = Tuning(Weights(b=4))


@pytest.fixture
def experiment(admin):
    return running.start("More B", "useful", [Tuning(), STRONGER], admin)


def test_weights_are_versioned_and_can_be_rolled_back(admin, reader):
    set_tuning(STRONGER, admin, based_on=0)
    assert Edition(reader).tuning == STRONGER
    roll_back(0, admin, based_on=1)
    assert (in_force().version, Edition(reader).tuning) == (2, Tuning())


def test_an_admin_cannot_overwrite_a_change_that_they_have_not_seen(admin):
    set_tuning(STRONGER, admin, based_on=0)
    with pytest.raises(Refusal, match="Another admin"):
        set_tuning(Tuning(), admin, based_on=0)


def test_readers_are_split_evenly_and_stay_in_their_arm(experiment):
    arms = [running.arm_of(experiment, User(pk=number)) for number in range(2000)]
    assert 850 < sum(arms) < 1150
    assert arms == [running.arm_of(in_force().experiment, User(pk=number)) for number in range(2000)]
    assert Edition(User(pk=arms.index(1))).tuning == STRONGER


def test_one_experiment_runs_at_a_time(experiment, admin):
    with pytest.raises(Refusal, match="still running"):
        running.start("Another", "dwell", [Tuning(), STRONGER], admin)


def test_exposures_add_up_to_one_value_a_reader(experiment, reader):
    log_exposure(reader, [1, 2, 3, 4])
    for dwell in (10, 30, 5):
        log_exposure(reader, [1], dwell=dwell)
    log_exposure(reader, [1], useful=True)
    log_exposure(reader, [2], useful=False)
    assert Trial.objects.values_list("seen", "opens", "dwell", "useful").get() == (4, 1, 30, 0.5)


def test_a_finished_trial_no_longer_moves(experiment, reader):
    log_exposure(reader, range(TRIAL_SUMMARIES))
    assert Trial.objects.get().ends < timezone.now() + timedelta(hours=1)
    Trial.objects.update(ends=timezone.now())
    log_exposure(reader, [1], dwell=30)
    assert Trial.objects.get().opens == 0


def test_ending_forgets_who_saw_what_and_there_is_no_winner_to_adopt(experiment, admin, reader):
    log_exposure(reader, [1])
    running.end(experiment, admin)
    assert (in_force().experiment, Exposure.objects.count(), Trial.objects.get().seen) == (None, 0, 1)
    with pytest.raises(Refusal, match="no winner"):
        results.adopt_winner(experiment, admin)


def test_adopting_a_winner_leaves_it_the_winner_and_can_be_done_twice(experiment, admin):
    for number in range(40):
        arm, finished = number % 2, number < 20
        Trial.objects.create(
            experiment=experiment,
            user=User.objects.create(username=f"reader-{number}"),
            arm=arm,
            ends=timezone.now() + timedelta(days=-1 if finished else 1),
            useful=arm == finished,
        )
    for _ in range(2):
        results.adopt_winner(experiment, admin)
    assert (results.findings_of(experiment).winner, in_force().version) == (1, 2)


def test_arms_that_are_the_same_are_refused(admin):
    with pytest.raises(Refusal, match="Arms W and Y are the same"):
        running.start("Forgot", "useful", [Tuning(), STRONGER, Tuning()], admin)


def test_one_reader_can_decide_a_blind_test(admin):
    first, second = Tuning(method="lead"), Tuning(method="paper")
    experiment = running.start("Methods", "blind", [first, second], admin)
    blind.set_willing(admin, True)
    contest = blind.contest_of(experiment).key
    articles = [publish(*FERRY).pk for _ in range(24)]
    places = [blind._order(admin, article).index(1) for article in articles]
    assert set(places) == {0, 1}
    for article, place in zip(articles * 2, places * 2, strict=True):
        blind.vote(admin, contest, article, place)
    assert list(Tally.objects.values_list("arm", "votes")) == [(1, 24)]
    results.adopt_winner(experiment, admin)
    assert (in_force().tuning, in_force().experiment) == (second, None)


def test_votes_stay_under_the_key_that_the_first_release_gave_them():
    tuning = Tuning(Weights(k1=1, k2=0.5, a=1.2, b=1.8))
    assert blind.standing_contest(tuning).key == "nutgraf, k1 1, k2 0.5, A 1.2, B 1.8"
