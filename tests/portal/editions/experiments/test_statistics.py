import numpy as np
import pytest
from scipy import stats

from portal.editions.experiments import statistics

RUNS, DAYS = 300, 30

OUTCOMES = {
    "one yes or no": lambda chance, size: chance.random(size) < 0.7,
    "a share of a few": lambda chance, size: chance.binomial(4, chance.beta(1, 4, size)) / 4,
    "skewed seconds": lambda chance, size: np.minimum(chance.lognormal(3.5, 1, size), 600),
}


def sample(values):
    return statistics.Sample(len(values), values.sum(), values @ values)


def named_a_winner(arms, a_day):
    looks = range(a_day, arms.shape[1] + 1, a_day)
    standings = (statistics.contenders([sample(arm[:seen]) for arm in arms]) for seen in looks)
    # No arm is named a winner before another has been ruled out.
    return next((left[0] for left in standings if len(left) < len(arms)), None)


@pytest.mark.parametrize(("arm_count", "a_day"), [(2, 1), (2, 20), (3, 5)])
@pytest.mark.parametrize("outcome", OUTCOMES)
def test_identical_arms_checked_daily_rarely_name_a_winner(outcome, arm_count, a_day):
    chance = np.random.default_rng(1)
    runs = OUTCOMES[outcome](chance, (RUNS, arm_count, DAYS * a_day)).astype(float)
    assert np.mean([named_a_winner(arms, a_day) is not None for arms in runs]) <= 0.05


def test_a_better_arm_is_found():
    runs = np.random.default_rng(2).random((100, 2, 300)) < np.array([[0.5], [0.7]])
    assert np.mean([named_a_winner(arms.astype(float), 10) == 1 for arms in runs]) >= 0.9


def test_rounding_does_not_tell_arms_with_one_value_apart():
    assert len(statistics.contenders([sample(np.full(readers, 0.1)) for readers in (30, 70, 110)])) == 3


def first_preferences(share, votes, every):
    wins = np.cumsum(np.random.default_rng(3).random((RUNS, votes)) < share, axis=1).tolist()
    looks = range(every, votes + 1, every)
    verdicts = (
        (statistics.preferred((run[cast - 1], cast - run[cast - 1])) for cast in looks) for run in wins
    )
    return [next((side for side in run if side is not None), None) for run in verdicts]


def test_equal_summaries_checked_daily_rarely_name_a_winner():
    assert np.mean([side is not None for side in first_preferences(0.5, 300, 5)]) <= 0.05


def test_a_preference_of_70_to_30_is_found_within_200_votes():
    assert np.mean([side == 0 for side in first_preferences(0.7, 200, 5)]) >= 0.9


@pytest.mark.parametrize("votes", [(0, 0), (1, 0), (0, 9), (12, 0), (40, 20), (45, 20), (500, 400)])
def test_a_side_is_preferred_exactly_when_its_interval_leaves_out_a_half(votes):
    share = statistics.preference(*votes)
    assert 0 <= share.low <= share.estimate <= share.high <= 1
    assert statistics.preferred(votes) == (0 if share.low > 0.5 else 1 if share.high < 0.5 else None)


def test_the_interval_ends_where_the_likelihood_ratio_reaches_its_bound():
    first, second = np.random.default_rng(4).normal(size=(2, 40))
    t = stats.ttest_ind(first - statistics.difference(sample(first), sample(second)).low, second).statistic
    widened = stats.t.pdf(t, 78, scale=np.sqrt(1 + 20 * statistics.EFFECT_VARIANCE))
    assert widened / stats.t.pdf(t, 78) == pytest.approx(1 / statistics.ALPHA)
