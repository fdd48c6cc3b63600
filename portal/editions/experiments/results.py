"""Reading an experiment's stored trials or votes, and adopting its winner."""

from dataclasses import replace

from django.utils import timezone

from portal.editions.experiments.blind import Contest, contest_of, standing_contest
from portal.editions.experiments.findings import Findings, between_readers, from_votes
from portal.editions.experiments.measures import BLIND, Totals
from portal.editions.experiments.running import ARM_NAMES, end
from portal.editions.models import Experiment, Tally
from portal.editions.tuning import Tuning, in_force, succeed
from profiles.models import User
from summarizer import Refusal

NO_WINNER = "There is no winner to adopt yet."


def findings_of(experiment: Experiment) -> Findings:
    names = [f"arm {name}" for name in ARM_NAMES[: len(experiment.arms)]]
    if experiment.measure == BLIND:
        return from_votes(names, _votes(contest_of(experiment)))
    # Trials that its end cut short stay out, so that ending it cannot change what the admin acted on.
    until = experiment.ended or timezone.now()
    finished = experiment.trials.filter(ends__lte=until).values_list(*Totals._fields)
    return between_readers(names, experiment.measure, [Totals(*row) for row in finished])


def standing_findings(tuning: Tuning) -> Findings:
    return from_votes(["the generic summary", "the personal summary"], _votes(standing_contest(tuning)))


def adopt_winner(experiment: Experiment, author: User) -> None:
    if (winner := findings_of(experiment).winner) is None:
        raise Refusal(NO_WINNER)
    end(experiment, author, adopt=winner)


def adopt_standing_winner(author: User) -> None:
    current = in_force()
    if (winner := standing_findings(current.tuning).winner) is None:
        raise Refusal(NO_WINNER)
    tuning = standing_contest(current.tuning).sides[winner]
    if tuning != current.tuning:
        succeed(replace(current, tuning=tuning), author, "Adopted the blind test’s winner")


def _votes(contest: Contest) -> dict[tuple[str, int], int]:
    return {(tally.maturity, tally.arm): tally.votes for tally in Tally.objects.filter(contest=contest.key)}
