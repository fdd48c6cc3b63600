"""The paper's blind test: two unlabelled summaries of one article, and the reader picks the better."""

import time
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ingest import sql
from ingest.models import Article
from portal.editions.coverages import coverages
from portal.editions.edition import Angle, Edition
from portal.editions.experiments.measures import BLIND
from portal.editions.experiments.running import arms_of
from portal.editions.front_page import Section, in_section
from portal.editions.models import Ballot, Experiment, Tally, Volunteer
from portal.editions.tuning import InForce, Tuning, in_force
from profiles.marks import Marks
from profiles.models import Event, User
from profiles.outlook import outlook_of
from summarizer import Refusal, summarize_coverage

ASK_EVERY = timedelta(hours=6)
STORIES_TRIED = 40
NEITHER = -1
MET = f"""
    SELECT article_id FROM {Event._meta.db_table} WHERE user_id = %s AND time >= %s
    UNION SELECT article_id FROM {Ballot._meta.db_table} WHERE user_id = %s
"""


class Contest(NamedTuple):
    key: str
    sides: list[Tuning]


class Question(NamedTuple):
    contest: str
    article_id: int
    summaries: list[str]
    """In the order to show them."""


def standing_contest(tuning: Tuning) -> Contest:
    """Generic against personal. New weights start a new count."""
    weights = tuning.weights
    # Votes are stored under this, so it cannot follow the wording of pages.
    key = f"{tuning.method}, k1 {weights.k1:g}, k2 {weights.k2:g}, A {weights.a:g}, B {weights.b:g}"
    return Contest(key, [replace(tuning, weights=replace(weights, b=0)), tuning])


def contest_of(experiment: Experiment) -> Contest:
    return Contest(f"experiment {experiment.pk}", arms_of(experiment))


def open_contest(current: InForce) -> Contest:
    if current.experiment and current.experiment.measure == BLIND:
        return contest_of(current.experiment)
    return standing_contest(current.tuning)


def set_willing(user: User, willing: bool) -> None:
    Volunteer.objects.update_or_create(user=user, defaults={"willing": willing})


def is_willing(user: User) -> bool:
    return Volunteer.objects.filter(user=user, willing=True).exists()


def is_time_to_ask(user: User) -> bool:
    return (
        Volunteer.objects.filter(user=user, willing=True)
        .exclude(last_vote__gt=timezone.now() - ASK_EVERY)
        .exists()
    )


def next_question(user: User) -> Question | None:
    """On a story that has not been on the reader's screen, where they would have met one of the summaries."""
    edition = Edition(user)
    window, contest = edition.window, open_contest(edition.in_force)
    known = [article for (article,) in sql.rows(MET, [user.pk, sql.moment(window.oldest), user.pk])]
    marks = Marks.since(user, window.oldest)
    allowed = in_section(edition, Section(with_read=True), marks)
    allowed[window.candidates.rows_of(marks.read.union(known))] = False
    stories = edition.stories(edition.outlook.best(window.candidates, allowed, STORIES_TRIED, time.time()))
    for story in stories:
        angle = Angle(story, edition.unmuted(story)[:1])
        [coverage] = coverages([angle.key])
        brief, article_id = edition.brief(story, coverage), angle.reports[0].id
        texts = [
            summarize_coverage(coverage, replace(brief, weights=side.weights, method=side.method)).text
            for side in contest.sides
        ]
        if all(texts) and texts[0] != texts[1]:
            return Question(contest.key, article_id, [texts[side] for side in _order(user, article_id)])
    return None


@transaction.atomic
def vote(user: User, contest: str, article_id: int, position: int) -> None:
    """`position` is the summary's place on the page, or NEITHER. A second vote on an article is ignored."""
    if contest != open_contest(in_force()).key or not Article.objects.filter(pk=article_id).exists():
        raise Refusal("That comparison has closed since the page was shown, so the vote was not counted.")
    if not is_willing(user):
        raise Refusal("Agree to take part in blind tests before you vote.")
    if Ballot.objects.get_or_create(user=user, article_id=article_id)[1]:
        arm = NEITHER if position == NEITHER else _order(user, article_id)[position]
        tally, _ = Tally.objects.get_or_create(contest=contest, maturity=outlook_of(user).maturity, arm=arm)
        Tally.objects.filter(pk=tally.pk).update(votes=F("votes") + 1)
        Volunteer.objects.filter(user=user).update(last_vote=timezone.now())


def _order(user: User, article_id: int) -> tuple[int, int]:
    """Random to anyone without the site's key, so the page need not carry the answer."""
    toss = salted_hmac("blind test", f"{user.pk} {article_id}", algorithm="sha1").digest()[0]
    return (0, 1) if toss % 2 else (1, 0)
