"""Taking everything that is due through all the stages, and waiting for it."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.db.models import Max
from django.utils import timezone

from ingest import due
from ingest.models import Article, Stage
from portal.pipeline.backlog import waiting_articles
from portal.pipeline.batches import extract_batch, group_batch
from portal.pipeline.crew import Crew
from portal.pipeline.jobs import report_failure, reporting_failure
from portal.pipeline.lanes import Lane
from portal.pipeline.milestones import HEARTBEAT, reached
from portal.pipeline.periodic import due_chores, run_due_chores
from portal.pipeline.schema import MIGRATED
from portal.pipeline.steps import FETCH_AGAIN, NEEDED_FOR_READING
from portal.site import database_trouble
from summarizer.errors import Refusal

LOOK_SECONDS = 0.05
LOOKS_A_REPORT = 15
WHILE_SOURCES_ANSWER_SECONDS = 0.2
OUTAGE_SECONDS = 60
WORKERS_EXPECTED_WITHIN = timedelta(hours=1)


class Progress(NamedTuple):
    sources_left: int
    articles_left: int
    articles_done: int


class _Round:
    """The work that was due when it began. A large site always has more, which it does not wait for."""

    def __init__(self) -> None:
        self._began = timezone.now()
        self._earlier = Article.objects.aggregate(newest=Max("id", default=0))["newest"]
        self._carried_over = Article.objects.filter(stage__lt=Stage.READY).count()
        self._articles = Article.objects.all()
        self._closed = False

    def progress(self) -> Progress:
        sources = due.sources_waiting().filter(next_check__lte=self._began).count()
        if not sources and not self._closed:
            newest = Article.objects.aggregate(newest=Max("id", default=0))["newest"]
            self._articles, self._closed = Article.objects.filter(pk__lte=newest), True
        retries = FETCH_AGAIN.waiting().filter(page_retry__lte=self._began).count()
        left = self._articles.filter(stage__lt=Stage.READY).count() + retries
        in_all = self._articles.filter(pk__gt=self._earlier).count() + self._carried_over
        return Progress(sources, left, max(in_all - left, 0))

    def see_through(self, pass_time: Callable[[], object], show: Callable[[Progress], object]) -> None:
        answered = time.monotonic()
        while True:
            try:
                show(progress := self.progress())
                answered = time.monotonic()
                if not progress.sources_left and not progress.articles_left:
                    return
                pass_time()
            except (OperationalError, InterfaceError) as error:
                if time.monotonic() > answered + OUTAGE_SECONDS:
                    raise Refusal(database_trouble(error)) from error
                report_failure("The refresh", error)
                time.sleep(1)


def refresh(force: bool = False, processes: int = 0, show: Callable[[Progress], object] = bool) -> None:
    """Returns when the articles of the sources that were due are ready to read.

    With no `processes`, everything happens in the calling thread. Pictures are left to the site's workers.
    """
    if force:
        due.make_sources_due()
    work = _Round()
    if processes:
        crew = Crew(NEEDED_FOR_READING, processes)
        if any(work.progress()):
            crew.pool.fork_all()
        with crew:
            _finish(work, _wait, show)
    else:
        lane = Lane(NEEDED_FOR_READING)
        _finish(work, lambda: _work_alone(lane), show)


def _finish(work: _Round, pass_time: Callable[[], object], show: Callable[[Progress], object]) -> None:
    work.see_through(pass_time, show)
    must_learn = _site_has_no_workers()
    run_due_chores([chore for chore in due_chores() if must_learn or not chore.learns])
    work.see_through(pass_time, show)  # a chore may have sent articles round again


def _site_has_no_workers() -> bool:
    """Learning takes seconds that nobody need wait for, but a site run by `refresh` alone must learn too."""
    last_sign = reached(HEARTBEAT) or reached(MIGRATED)
    return last_sign is None or timezone.now() - last_sign > WORKERS_EXPECTED_WITHIN


def _wait() -> None:
    """Working out the progress is dear, so meanwhile it only watches for the last article."""
    if not any(waiting_articles()):
        time.sleep(WHILE_SOURCES_ANSWER_SECONDS)
        return
    for _ in range(LOOKS_A_REPORT):
        time.sleep(LOOK_SECONDS)
        if not any(waiting_articles()):
            return


def _work_alone(lane: Lane) -> None:
    while lane.work():
        pass
    with reporting_failure("A batch of articles"):
        if extract_batch() or group_batch():
            return
    time.sleep(LOOK_SECONDS)
