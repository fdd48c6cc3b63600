"""Running each app's chores: the `CHORES` of its `chores` module, a dict from function to period.

A frequent chore that now and then has much to do is also in `HEAVY_WHEN`, with a quick test for that.
"""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import cache
from importlib import import_module
from typing import NamedTuple

from django.apps import apps
from django.utils import timezone
from django.utils.module_loading import module_has_submodule

from portal.pipeline.backlog import waiting_articles
from portal.pipeline.jobs import MOST_TRIES, reporting_failure
from portal.pipeline.leases import in_hand, lease
from portal.pipeline.memory import return_free_memory
from portal.pipeline.milestones import reach, reached
from portal.pipeline.models import Milestone

CHECK_SECONDS = 5
RARE_FROM = timedelta(minutes=10)
LEARNING_APPS = ("categorizer", "stories", "profiles")
RUSH = 50
"""Articles. What is learned while so many wait for a core would have to be learned again at once."""
LEARNING_GIVES_WAY_FOR = timedelta(minutes=5)
REST_AFTER_FAILING = timedelta(minutes=15)

log = logging.getLogger(__name__)


class Chore(NamedTuple):
    name: str
    do: Callable[[], object]
    period: timedelta
    learns: bool = False
    heavy_when: Callable[[], object] | None = None

    @property
    def is_heavy(self) -> bool:
        return self.period >= RARE_FROM or self.heavy_when is not None

    def is_due(self, last: datetime | None, now: datetime, in_a_rush: bool = False) -> bool:
        """A last run in the future means that the clock was wrong, and must not stop the chore."""
        wait = LEARNING_GIVES_WAY_FOR if in_a_rush and self.learns else timedelta()
        return last is None or abs(now - last) >= self.period + wait


@cache
def all_chores() -> list[Chore]:
    chores = []
    for app in apps.get_app_configs():
        if app.module and module_has_submodule(app.module, "chores"):
            module, learns = import_module(f"{app.name}.chores"), app.name in LEARNING_APPS
            heavy_when = getattr(module, "HEAVY_WHEN", {})
            for do, period in module.CHORES.items():
                chores.append(Chore(f"{app.name}: {do.__name__}", do, period, learns, heavy_when.get(do)))
    return chores


def due_chores() -> list[Chore]:
    last, now = dict(Milestone.objects.values_list("name", "reached")), timezone.now()
    waiting = waiting_articles()
    in_a_rush = waiting.to_extract + waiting.to_group >= RUSH
    return [chore for chore in all_chores() if chore.is_due(last.get(chore.name), now, in_a_rush)]


def run_due_chores(chores: Sequence[Chore] | None = None) -> None:
    for chore in due_chores() if chores is None else chores:
        with reporting_failure(f"The chore {chore.name}"):
            _run(chore)


def run_light_chores() -> list[Chore]:
    """Returns the heavy ones that have work."""
    heavy = []
    for chore in due_chores():
        with reporting_failure(f"The chore {chore.name}"):
            if not chore.is_heavy:
                _run(chore)
            elif chore.heavy_when and not chore.heavy_when():
                reach(chore.name)
            elif not in_hand(chore.name):
                heavy.append(chore)
    return heavy


def run_heavy_chores() -> None:
    run_due_chores([chore for chore in due_chores() if chore.is_heavy])


def _run(chore: Chore) -> None:
    with lease(chore.name) as tries:
        began = timezone.now()
        if not tries or not chore.is_due(reached(chore.name), began):
            return
        if tries <= MOST_TRIES:
            chore.do()
            return_free_memory()
            reach(chore.name, began)
        else:
            log.warning("The chore %s failed %d times, and rests for a while.", chore.name, MOST_TRIES)
            reach(chore.name, began - max(chore.period - REST_AFTER_FAILING, timedelta()))
