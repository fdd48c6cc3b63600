from datetime import timedelta

import pytest
from django.utils import timezone

from ingest.models import Source
from ingest.roster import add_source
from portal.pipeline import status
from portal.pipeline.doctor import Verdict, examine
from portal.pipeline.milestones import HEARTBEAT, reach
from tests.support.deployment import Deployment
from tests.support.servers import free_port


def said(verdict):
    return " ".join(finding.text for finding in examine() if finding.verdict == verdict)


@pytest.fixture
def healthy(admin):
    reach(HEARTBEAT)
    add_source("https://gazette.example/feed.xml", "The Gazette")


def test_a_healthy_site_has_no_problem(healthy):
    assert said(Verdict.PROBLEM) == ""
    assert "The workers are running." in said(Verdict.OK)


def test_silent_workers_failing_sources_and_a_full_disk_are_named(healthy, monkeypatch):
    reach(HEARTBEAT, timezone.now() - timedelta(hours=1))
    Source.objects.update(failures=2, error="The server could not be reached.")
    monkeypatch.setattr(status, "disk_use", lambda: status.DiskUse(1, 20 * 2**20))
    problems = said(Verdict.PROBLEM)
    assert "Start nutgraf serve." in problems
    assert "The Gazette: The server could not be reached." in problems
    assert "Only 20.0 MB are free." in problems


def test_a_paused_source_does_not_count_as_failing(healthy):
    Source.objects.update(failures=2, paused=True)
    assert status.counts()["failing_sources"] == 0
    assert "No source is failing" in said(Verdict.OK)


def test_a_misspelt_setting_is_noticed(healthy, monkeypatch):
    monkeypatch.setenv("NUTGRAF_PUBLIC_URI", "https://news.example.org")
    assert "NUTGRAF_PUBLIC_URI is not a setting. Did you mean NUTGRAF_PUBLIC_URL?" in said(Verdict.NOTE)


def test_servers_that_do_not_answer_are_each_named_without_their_passwords(tmp_path):
    nowhere = f"user:hunter2hunter2@127.0.0.1:{free_port()}"
    addresses = {
        "DATABASE_URL": f"postgres://{nowhere}/news",
        "REDIS_URL": f"redis://{nowhere}/0",
        "NUTGRAF_SMTP_URL": f"smtp://{nowhere}",
    }
    done = Deployment(tmp_path, **addresses).attempt("doctor")
    problems = [line for line in done.stdout.splitlines() if line.startswith("problem")]
    assert [name in line for name, line in zip(addresses, problems, strict=True)] == [True] * 3
    assert done.returncode == 1
    assert "hunter2" not in done.stdout + done.stderr
