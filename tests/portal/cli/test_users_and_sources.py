import pytest
from click.testing import CliRunner

from ingest.models import Source
from ingest.opml import parse_opml
from portal.cli import main
from portal.desk.changes import undo
from portal.desk.models import Change
from profiles.models import User
from tests.support.site import PASSWORD


@pytest.fixture
def run(db, monkeypatch):
    for verb in ("users", "sources"):
        monkeypatch.setattr(f"portal.cli.verbs.{verb}.open_site", lambda: None)
    return lambda *arguments, stdin="": CliRunner().invoke(main, arguments, input=stdin)


def test_an_account_is_added_reset_and_given_a_role(run, client):
    run("users", "add", "desk", "--role", "editor", "--password-stdin", stdin=f"{PASSWORD}\r\n")
    assert User.objects.get(username="desk").check_password(PASSWORD)
    link = run("users", "reset", "DESK", "--port", "8123").stdout.strip()
    assert "Set a new password" in client.get(link.removeprefix("http://127.0.0.1:8123")).text
    run("users", "role", "desk", "admin")
    assert run("users", "list").stdout == "desk\tadmin\n"


def test_a_role_given_by_command_is_in_the_desks_log_and_can_be_undone(run, admin, editor):
    run("users", "role", editor.username, "reader")
    change = Change.objects.get()
    assert (change.author_name, change.account) == ("the command line", editor)
    undo(admin, change)
    assert User.objects.get(pk=editor.pk).role == editor.role


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("users add ADMIN --password-stdin", PASSWORD, "is taken"),
        ("users add other --password-stdin", "", "too short"),
        ("users reset nobody", "", "no account named"),
        ("users role admin reader", "", "only admin"),
        ("sources add nowhere", "", "not a web address"),
        ("sources add news.example --category knitting", "", "no category"),
        ("sources import -", "name,address", "lists no feeds"),
    ],
)
def test_bad_input_gets_one_line(run, admin, arguments, stdin, cause):
    result = run(*arguments.split(), stdin=stdin)
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert cause in line


def test_what_a_command_adds_is_in_the_desks_log_and_can_be_undone(run, publisher, editor):
    run("sources", "add", publisher.serve_articles([("A headline", "Some text.")]), "--category", "sport")
    run("sources", "import", "-", stdin=f'<opml><body><outline xmlUrl="{publisher.url}/new"/></body></opml>')
    changes = list(Change.objects.all())
    assert [change.author_name for change in changes] == ["the command line"] * 2
    for change in changes:
        undo(editor, change)
    assert not Source.objects.exists()


def test_sources_are_added_imported_listed_and_exported(run, publisher):
    feed = publisher.serve_articles([("A headline", "Some text.")])
    assert "Added “The Test Gazette”" in run("sources", "add", feed, "--category", "Sport").stdout
    assert run("sources", "add", f"{publisher.url}/gone.xml").exit_code == 1
    assert run("sources", "list").stdout == f"working\tsport\tThe Test Gazette\t{feed}\n"

    outlines = "".join(f'<outline xmlUrl="{url}"/>' for url in (feed, f"{publisher.url}/new", "mailto:x"))
    imported = run("sources", "import", "-", stdin=f"<opml><body>{outlines}</body></opml>")
    assert imported.stdout == "1 added, 1 already known, 1 skipped.\n"
    assert "skipped “mailto:x”" in imported.stderr
    exported = parse_opml(run("sources", "export").stdout_bytes)
    assert {outline.url for outline in exported} == set(Source.objects.values_list("url", flat=True))
