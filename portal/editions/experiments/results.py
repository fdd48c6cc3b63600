"""Reading an experiment's stored trials or votes, and adopting its winner."""

from dataclasses import replace

from django.utils import timezone

from ingest import sql
from portal.editions.experiments.blind import Contest, contest_of, standing_contest
from portal.editions.experiments.findings import Cohort, Findings, between_readers, from_votes
from portal.editions.experiments.measures import BLIND, MEASURES
from portal.editions.experiments.running import ARM_NAMES, end
from portal.editions.experiments.statistics import Sample
from portal.editions.models import Experiment, Tally, Trial
from portal.editions.tuning import Tuning, in_force, succeed
from profiles.models import User
from summarizer import Refusal

NO_WINNER = "There is no winner to adopt yet."
SAMPLE = "COUNT({0}), COALESCE(SUM({0}), 0), COALESCE(SUM(({0}) * ({0})), 0)"
SAMPLES = f"""
    SELECT arm, maturity, {", ".join(SAMPLE.format(measure.value) for measure in MEASURES.values())}
    FROM {Trial._meta.db_table} WHERE experiment_id = %s AND ends <= %s GROUP BY arm, maturity
"""


def findings_of(experiment: Experiment) -> Findings:
    names = [f"arm {name}" for name in ARM_NAMES[: len(experiment.arms)]]
    if experiment.measure == BLIND:
        return from_votes(names, _votes(contest_of(experiment)))
    return between_readers(names, experiment.measure, _cohorts(experiment))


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


def _cohorts(experiment: Experiment) -> dict[str, list[Cohort]]:
    # Trials that its end cut short stay out, so that ending it cannot change what the admin acted on.
    rows = sql.rows(SAMPLES, [experiment.pk, sql.moment(experiment.ended or timezone.now())])
    return {
        measure: [Cohort(arm, maturity, Sample(*sums[3 * n : 3 * n + 3])) for arm, maturity, *sums in rows]
        for n, measure in enumerate(MEASURES)
    }


def _votes(contest: Contest) -> dict[tuple[str, int], int]:
    return {(tally.maturity, tally.arm): tally.votes for tally in Tally.objects.filter(contest=contest.key)}
