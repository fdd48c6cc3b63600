import pytest
from django.utils import timezone

from portal.editions.experiments.findings import from_votes
from portal.editions.experiments.results import findings_of
from portal.editions.models import Experiment, Trial
from profiles.models import User

pytestmark = pytest.mark.django_db

NAMES = ["arm W", "arm X"]


def readers(arm, count, opens, maturity="settled", seen=100):
    return [
        Trial(arm=arm, maturity=maturity, seen=seen, opens=(opens + n % 3) * seen // 100)
        for n in range(count)
    ]


def between_readers(goal, trials, arms=2):
    experiment = Experiment.objects.create(measure=goal, arms=[{}] * arms)
    users = User.objects.bulk_create(User(username=f"{experiment.pk}-{n}") for n in range(len(trials)))
    for trial, user in zip(trials, users, strict=True):
        trial.pk, trial.experiment, trial.user, trial.ends = None, experiment, user, timezone.now()
    Trial.objects.bulk_create(trials)
    return findings_of(experiment)


def test_the_goal_says_whether_fewer_opens_is_better():
    trials = readers(0, 20, opens=30) + readers(1, 20, opens=10)
    assert between_readers("fewer-opens", trials).winner == 1
    assert between_readers("more-opens", trials).sentence.startswith("Arm W wins")
    assert between_readers("useful", trials).sentence.startswith("Too early to tell")


def test_a_few_readers_with_many_clicks_decide_nothing():
    findings = between_readers("more-opens", readers(0, 4, 90, seen=9000) + readers(1, 4, 5, seen=9000))
    assert findings.winner is None
    assert all(row.interval is None for chart in findings.charts for row in chart.rows)


def test_a_small_group_cannot_be_found_by_subtraction():
    [opens, *_] = between_readers("more-opens", readers(0, 9, 30) + readers(0, 1, 5, "new")).charts
    assert [row.group for row in opens.rows if row.interval] == ["Everyone"]


def test_a_small_group_hides_behind_one_other_and_no_more():
    trials = readers(0, 2, 5, "new") + readers(0, 9, 30, "thin") + readers(0, 20, 30)
    [opens, *_] = between_readers("more-opens", trials).charts
    assert [row.group for row in opens.rows if row.interval] == ["Everyone", "Settled profiles"]


def test_arms_that_do_equally_well_are_called_so():
    findings = between_readers("more-opens", readers(0, 70, 20) + readers(1, 70, 20))
    assert "equally well" in findings.sentence


def test_a_few_readers_who_all_say_yes_prove_nothing():
    findings = between_readers(
        "useful", [Trial(arm=arm, maturity="thin", seen=9, useful=1) for arm in (0, 1) * 8]
    )
    assert findings.sentence.startswith("Too early to tell")
    assert findings.charts[0].rows[0].interval.low < 0.75


@pytest.mark.parametrize(
    ("count", "winner", "sentence"),
    [
        (20, None, "Rule out arm W. It is too early to tell between arm X and arm Y."),
        (70, 1, "Arm X and arm Y do about equally well, and clearly better than arm W."),
    ],
)
def test_two_good_arms_do_not_hide_a_bad_one(count, winner, sentence):
    trials = readers(0, count, 10) + readers(1, count, 30) + readers(2, count, 30)
    findings = between_readers("more-opens", trials, arms=3)
    assert (findings.winner, findings.sentence[: len(sentence)]) == (winner, sentence)


def test_a_lone_vote_is_not_shown_under_its_kind_of_profile():
    [chart] = from_votes(NAMES, {("thin", 0): 1, ("settled", 0): 10, ("settled", 1): 20}).charts
    assert [row.group for row in chart.rows if row.interval] == ["Everyone"]


def test_votes_are_split_by_profile():
    votes = {("thin", 0): 16, ("thin", 1): 4, ("settled", 0): 10, ("settled", 1): 90, ("thin", -1): 3}
    findings = from_votes(NAMES, votes)
    assert findings.sentence.startswith("Arm X wins, with 94 of 120 votes")
    shares = {row.group: row.interval and row.interval.estimate for row in findings.charts[0].rows}
    assert shares == {
        "Everyone": 94 / 120,
        "New profiles": None,
        "Thin profiles": 0.2,
        "Settled profiles": 0.9,
    }
