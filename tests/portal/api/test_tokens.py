import re

import pytest
from click.testing import CliRunner

from portal.api import tokens
from portal.api.delivery.feeds import renew_key
from portal.api.models import Token
from portal.api.tokens import issue_token
from portal.cli import main
from profiles.accounts import set_role, set_suspended
from profiles.leaving import export_of
from profiles.roles import Role
from tests.support.api import App, Program
from tests.support.browser import assert_well_made
from tests.support.site import PASSWORD

SECRET = re.compile(r"nutgraf_[0-9a-f]{40}")


def status_with(client, secret):
    return client.get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_a_token_is_shown_once_stored_hashed_and_revoked(client, reader):
    client.force_login(reader)
    made = client.post("/connect/", {"name": " My  <phone> "})
    secret = SECRET.search(made.text)[0]
    assert made["Cache-Control"] == "no-store"
    assert status_with(client, secret) == 200
    later = client.get("/connect/").text
    assert "My &lt;phone&gt;" in later
    assert secret not in later + str(list(Token.objects.values())) + str(dict(client.session))
    assert [sorted(token) for token in export_of(reader)["tokens"]] == [["created", "name"]]
    client.post(f"/connect/tokens/{reader.tokens.get().pk}/revoke/")
    assert status_with(client, secret) == 401


def test_nobody_sees_or_revokes_anothers_token(client, reader, admin):
    secret = tokens.issue_token(reader, "Secret errand")
    client.force_login(admin)
    assert "Secret errand" not in client.get("/connect/").text
    assert client.post(f"/connect/tokens/{reader.tokens.get().pk}/revoke/").status_code == 404
    assert status_with(client, secret) == 200


@pytest.mark.parametrize("name", ["", " ", "x" * 101, "a\0b"])
def test_a_token_needs_a_name(client, reader, name):
    client.force_login(reader)
    assert "1 to 100 characters" in client.post("/connect/", {"name": name}).text
    assert not Token.objects.exists()


def test_a_token_follows_its_owners_role_and_suspension(editor):
    program, app = Program(editor), App(editor)
    program("GET", "sources")
    set_role(editor, Role.READER)
    assert program.call("GET", "sources").status_code == 403
    set_suspended(editor, True)
    assert program.call("GET", "me").status_code == app.get("user-info").status_code == 401


def test_a_session_opens_neither_api(client, admin):
    client.force_login(admin)
    assert client.get("/api/v1/stories").status_code == 401
    assert client.get("/api/greader/reader/api/0/user-info").status_code == 401


def test_bad_tokens_are_limited_without_locking_out_good_ones(client, reader, monkeypatch):
    monkeypatch.setattr(tokens, "FAILURES", "2/hour")
    assert [status_with(client, "wrong") for _ in range(3)] == [401, 401, 429]
    assert status_with(client, tokens.issue_token(reader, "Good")) == 200


def test_the_command_prints_a_token_and_nothing_else(client, reader, monkeypatch):
    monkeypatch.setattr("portal.cli.verbs.users.open_site", lambda: None)
    printed = CliRunner().invoke(main, ["users", "token", "READER"]).output
    assert SECRET.fullmatch(printed.removesuffix("\n"))
    assert status_with(client, printed.strip()) == 200
    set_suspended(reader, True)
    assert "is suspended" in CliRunner().invoke(main, ["users", "token", "reader"]).stderr


@pytest.mark.parametrize(
    ("public", "site"), [("", "http://localhost:9000"), ("http://news.lan", "http://news.lan")]
)
def test_every_address_on_the_connect_page_begins_where_apps_can_reach(
    client, reader, settings, public, site
):
    settings.PUBLIC_URL = public
    renew_key(reader)
    client.force_login(reader)
    page = client.get("/connect/", headers={"Host": "localhost:9000"}).text
    assert set(re.findall(r"(http[^\s\"]+?)/(?:api/greader|api/v1|feeds)\b", page)) == {site}


def test_an_apps_address_may_end_in_a_slash(client, reader):
    typed = {"Email": reader.username, "Passwd": tokens.issue_token(reader, "Phone")}
    assert "Auth=" in client.post("/api/greader//accounts/ClientLogin", typed).text


def test_addresses_can_be_copied_on_a_site_without_https(browse, reader):
    page = browse(reader, permissions=["clipboard-read"])
    page.add_init_script("window.board = navigator.clipboard; delete Navigator.prototype.clipboard")
    page.goto("/connect/")
    page.click("#username + button")
    page.wait_for_selector("text=Copied")
    assert page.evaluate("board.readText()") == reader.username


def test_connecting_and_the_reference_in_a_browser(browse, reader):
    page = browse(reader, width=360, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/connect/")
    page.fill("#tokens [name=name]", "Phone")
    page.click("text=Make a token")
    page.click("#secret + button")
    page.wait_for_selector("text=Copied")
    assert SECRET.fullmatch(page.evaluate("navigator.clipboard.readText()"))
    page.click("summary:text('Newsboat')")
    assert_well_made(page)
    page.reload()
    assert reader.tokens.count() == 1
    page.click("text=its reference")
    page.click("summary:has-text('/summaries/files')")
    assert "lexrank" in page.inner_text("details[open]")
    assert_well_made(page)


def test_a_new_password_says_that_tokens_still_work(client, reader):
    client.force_login(reader)
    secret = issue_token(reader, "Phone")
    page = client.post(
        "/accounts/password/",
        {"current": PASSWORD, "password": "a newer one 42", "again": "a newer one 42"},
        follow=True,
    )
    assert "revoke your tokens" in page.text
    assert client.get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"}).status_code == 200
