import json
import sqlite3
from contextlib import closing

import pytest

from portal.pipeline.copying import stored_models
from tests.support.deployment import Deployment, Visitor

pytestmark = pytest.mark.usefixtures("used_site")

# A restore starts these afresh.
FRESH = {"pipeline_lease", "pipeline_milestone", "stories_revision"}


@pytest.fixture
def stored(tmp_path, small_site):
    file = tmp_path / "stored.sqlite3"
    file.write_bytes(small_site)
    return file


def contents(file):
    """Every row of every model. JSON is decoded, as PostgreSQL spells it in its own way."""
    found = {}
    with closing(sqlite3.connect(file)) as database:
        for model in stored_models():
            fields, table = model._meta.local_concrete_fields, model._meta.db_table
            is_json = [field.get_internal_type() == "JSONField" for field in fields]
            columns = ", ".join(f'"{field.column}"' for field in fields)
            rows = database.execute(f"SELECT {columns} FROM {table} ORDER BY {columns}")
            found[table] = [
                [
                    json.loads(cell) if json_ and cell else cell
                    for cell, json_ in zip(row, is_json, strict=True)
                ]
                for row in rows
            ]
    return {table: rows for table, rows in found.items() if table not in FRESH}


def test_a_site_moves_to_postgresql_and_back_with_every_row(site, postgres, tmp_path):
    first, second = tmp_path / "first.sqlite3", tmp_path / "second.sqlite3"
    site.run("backup", first)
    scaled = Deployment(tmp_path / "scaled", DATABASE_URL=postgres.new_database())
    assert scaled.run("restore", first) == "Restored. Sources: 10. Articles: 12.\n"
    scaled.run("backup", second)
    assert contents(second) == contents(first)
    assert len(contents(first)["profiles_mark"]) > 0
    scaled.add_user("newcomer")  # ids carry on from the restored ones
    assert scaled.count("profiles_user") == 3


def test_a_running_site_is_backed_up_and_replaced(site, tmp_path):
    site.start("serve")
    site.wait_for_pages()
    reader = Visitor(site, "reader")
    unread = reader.front_page_links()
    backup = site.run("backup", tmp_path).strip()
    reader.post("/mark-all-read/")
    assert reader.front_page_links() != unread

    assert "Add --replace" in site.attempt("restore", backup).stderr
    assert "before-restore" in site.run("restore", backup, "--replace")
    assert reader.front_page_links() == unread
    [kept] = site.sqlite.parent.glob("before-restore-*")
    assert len(contents(kept)["profiles_mark"]) > site.count("profiles_mark")


def test_a_damaged_database_is_named_and_can_be_replaced(site, stored):
    site.sqlite.write_bytes(b"not a database" * 1000)
    assert site.attempt("status").stderr == (
        f"Error: The database {site.sqlite} cannot be used: file is not a database.\n"
    )
    assert "damaged-" in site.run("restore", stored, "--replace")
    assert site.count("ingest_article") == 12


@pytest.mark.parametrize(
    "spoil", [lambda _: b"", lambda _: b"title,url\n", lambda whole: whole[: len(whole) // 2]]
)
def test_what_is_not_a_whole_backup_changes_nothing(site, stored, spoil):
    stored.write_bytes(spoil(stored.read_bytes()))
    refused = site.attempt("restore", stored, "--replace")
    assert refused.stderr.startswith(f"Error: {stored} is not a whole, uncompressed Nutgraf backup")
    assert refused.stderr.count("\n") == 1
    assert site.count("ingest_article") == 12


def test_a_backup_writes_over_nothing_unasked(site, stored):
    assert "exists" in site.attempt("backup", stored).stderr
    assert "own database" in site.attempt("backup", site.sqlite, "--replace").stderr
    assert "No such file or directory" in site.attempt("backup", stored.parent / "none" / "file").stderr
