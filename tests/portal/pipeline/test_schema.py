"""First starts and upgrades."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.command import ROOT, environment
from tests.support.deployment import Deployment


def manage(site, *arguments):
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=environment(**site.variables), capture_output=True, text=True)


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_processes_that_start_together_migrate_once(tmp_path, request, database):
    url = request.getfixturevalue("postgres").new_database() if database == "PostgreSQL" else ""
    site = Deployment(tmp_path, DATABASE_URL=url)
    with ThreadPoolExecutor(3) as threads:
        answers = set(threads.map(lambda _: site.run("status", "--json"), range(3)))
    assert answers == {'{"sources": 0, "failing_sources": 0, "articles": 0, "stories": 0, "pending": 0}\n'}
    assert site.count("django_migrations WHERE app = 'pipeline' AND name = '0001_initial'") == 1
    assert not list(tmp_path.glob("data/before-*"))


@pytest.mark.usefixtures("used_site")
def test_sqlite_is_copied_before_a_migration_and_only_then(site):
    site.run("status")
    copies = set(site.sqlite.parent.glob("before-migration-*"))
    site.run("status")
    assert set(site.sqlite.parent.glob("before-migration-*")) == copies

    site.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    site.sql("DROP TABLE django_session")
    site.run("status")
    assert site.count("django_session") == 0
    site.sqlite = max(site.sqlite.parent.glob("before-migration-*"))
    assert site.count("django_migrations WHERE app = 'sessions'") == 0
    assert site.count("ingest_article") > 0


@pytest.mark.usefixtures("used_site")
def test_a_newer_versions_database_is_left_alone(site):
    site.sql(
        "INSERT INTO django_migrations (app, name, applied) VALUES ('ingest', '0999_later', '2099-01-01')"
    )
    assert site.attempt("status").stderr == (
        "Error: The database is from a newer Nutgraf (it has ingest.0999_later). Upgrade this one.\n"
    )


def test_manage_py_finds_nothing_amiss_under_an_https_address(tmp_path):
    site = Deployment(tmp_path, NUTGRAF_PUBLIC_URL="https://news.example.org")
    assert manage(site, "check", "--deploy", "--fail-level=WARNING").returncode == 0


def test_a_bad_setting_gets_one_line_from_either_command(tmp_path):
    site = Deployment(tmp_path, NUTGRAF_KEEP_DAYS="soon")
    for done in (manage(site, "migrate"), site.attempt("serve")):
        assert done.returncode == 1
        assert done.stderr == "Error: NUTGRAF_KEEP_DAYS must be a number from 3 to 36500, not “soon”.\n"
