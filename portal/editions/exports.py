"""What experiments hold about a reader, for their export."""

from typing import Any

from portal.editions.models import Exposure, Volunteer
from profiles.models import User


def trials(user: User) -> list[dict[str, Any]]:
    columns = ("experiment__name", "arm", "maturity", "ends", "seen", "opens", "dwell", "useful")
    return [dict(row) for row in user.trials.values(*columns)]


def exposures(user: User) -> list[dict[str, Any]]:
    return [
        dict(row) for row in Exposure.objects.filter(trial__user=user).values("article_id", "dwell", "useful")
    ]


def blind_tests(user: User) -> list[dict[str, Any]]:
    return [
        {"willing": each.willing, "voted_on": list(user.ballots.values_list("article", flat=True))}
        for each in Volunteer.objects.filter(user=user)
    ]


EXPORTS = {"experiment_trials": trials, "experiment_exposures": exposures, "blind_tests": blind_tests}
