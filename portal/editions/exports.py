"""What experiments hold about a reader, for their export."""

from functools import partial
from typing import Any

from portal.editions.models import Ballot, Experiment, Exposure, Trial, Volunteer
from profiles.leaving import records
from profiles.models import User

TRIALS = f"""
    SELECT name AS experiment__name, arm, maturity, ends, seen, opens, dwell, useful
    FROM {Trial._meta.db_table} JOIN {Experiment._meta.db_table} AS run ON run.id = experiment_id
    WHERE user_id = %s
"""
EXPOSURES = f"""
    SELECT article_id, dwell, useful FROM {Exposure._meta.db_table}
    WHERE trial_id IN (SELECT id FROM {Trial._meta.db_table} WHERE user_id = %s)
"""


def blind_tests(user: User) -> list[dict[str, Any]]:
    answers = records(f"SELECT willing FROM {Volunteer._meta.db_table} WHERE user_id = %s", user)
    ballots = records(f"SELECT article_id FROM {Ballot._meta.db_table} WHERE user_id = %s", user)
    return [answer | {"voted_on": [each["article_id"] for each in ballots]} for answer in answers]


EXPORTS = {
    "experiment_trials": partial(records, TRIALS, times=["ends"]),
    "experiment_exposures": partial(records, EXPOSURES),
    "blind_tests": blind_tests,
}
