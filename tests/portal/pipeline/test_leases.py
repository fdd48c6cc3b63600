import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from portal.pipeline import leases
from portal.pipeline.leases import end_leases_of, first_tries, hand_back, in_hand, lease, paused
from portal.pipeline.models import Lease
from tests.support.servers import wait_until


def run_out():
    Lease.objects.update(expires=timezone.now() - timedelta(seconds=1))


def test_a_job_has_one_holder_and_leaves_no_trace(db):
    with lease("page", 7) as first, lease("page", 7) as second, lease("page", 8) as other:
        assert (first, second, other) == (1, 0, 1)
        assert sorted(in_hand("page")) == [7, 8]
    assert not Lease.objects.exists()


def test_failures_are_counted_until_the_job_ends_well(db):
    seen = []
    for fails in (True, True, False, False):
        with suppress(ZeroDivisionError), lease("page", 7) as tries:
            seen.append(tries)
            assert 1 / (not fails)
        run_out()
    assert seen == [1, 2, 3, 1]


def test_a_batch_leaves_out_the_jobs_that_are_held_or_have_failed(db):
    with suppress(ZeroDivisionError), lease("page", 1):
        raise ZeroDivisionError
    run_out()
    with lease("page", 2), first_tries("page", [4, 3, 2, 1]) as taken:
        assert sorted(taken) == [3, 4]
    assert list(Lease.objects.values_list("item", "tries")) == [(1, 1)]


def test_being_asked_to_stop_frees_the_job_and_counts_as_no_try(db):
    with lease("page", 7):
        hand_back()
        with lease("page", 7) as tries:
            assert tries == 1


def test_a_dead_childs_job_is_free_at_once_and_counts_as_a_try(db):
    with lease("page", 7):
        end_leases_of(os.getpid())
        with lease("page", 7) as tries:
            assert tries == 2


def test_a_late_finisher_does_not_release_its_successors_lease(db):
    with lease("page", 7):
        Lease.objects.update(holder="elsewhere:1")
    assert list(in_hand("page")) == [7]


def test_no_job_starts_during_a_pause(db):
    with paused(patience=0), lease("page", 7) as during:
        assert during == 0
    with lease("page", 7) as after:
        assert after == 1


def test_a_long_job_keeps_its_lease(transactional_db, monkeypatch):
    monkeypatch.setattr(leases, "RENEW_SECONDS", 0.05)
    with lease("page", 7):
        first = Lease.objects.get().expires
        wait_until(lambda: Lease.objects.get().expires > first, "the renewal")


@pytest.mark.parametrize("crashed_before", [False, True])
def test_of_workers_that_ask_together_one_gets_the_job(transactional_db, crashed_before):
    if crashed_before:
        Lease.objects.create(kind="page", item=7, holder="gone:1", expires=timezone.now(), tries=1)
        run_out()
    together = threading.Barrier(6, timeout=120)

    def ask(_):
        together.wait()
        with lease("page", 7) as tries:
            together.wait()
        connection.close()
        return tries

    with ThreadPoolExecutor(6) as threads:
        assert sorted(threads.map(ask, range(6))) == [0] * 5 + [1 + crashed_before]
