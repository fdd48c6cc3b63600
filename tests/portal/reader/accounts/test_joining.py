import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from portal.reader.accounts.owner import owner_greeting
from profiles import joining
from profiles.accounts import admit, draft_account
from profiles.models import Invitation, User
from profiles.roles import Role
from summarizer.errors import Refusal
from tests.support.site import PASSWORD, make_user


def join(client, path, name, **changes):
    return client.post(path, {"username": name, "password": PASSWORD, "again": PASSWORD} | changes)


def owner_path():
    return re.search(r"http://127.0.0.1:8123(/accounts/owner/\S+)", owner_greeting(8123))[1]


def test_the_printed_link_creates_one_owner_and_leads_to_the_catalogue(client, db):
    path = owner_path()
    assert path == owner_path()
    assert "no owner yet" in client.get("/accounts/login/").text
    assert join(client, path, "owner").url == "/desk/sources/add/"
    assert client.get("/desk/people/").status_code == 200

    assert join(Client(), path, "second").status_code == 404
    assert list(User.objects.values_list("username", "role")) == [("owner", Role.ADMIN)]
    assert owner_greeting(8123) == "Nutgraf is at http://127.0.0.1:8123/"


@pytest.mark.parametrize("path", ["/accounts/owner/guess/", "/accounts/join/guess/", "/accounts/join/"])
def test_nobody_joins_without_a_link(client, db, path):
    assert join(client, path, "stranger").status_code == 404
    assert not User.objects.exists()


def test_an_admin_from_the_command_line_ends_the_owners_link(client, reader):
    path = owner_path()
    make_user("boss", Role.ADMIN)
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"username": "READER"}, "The name “reader” is taken."),
        ({"username": "two words"}, "with no spaces"),
        ({"password": "short", "again": "short"}, "too short"),
        ({"again": "something else"}, "The two passwords differ."),
        ({"email": "nowhere"}, "valid email"),
    ],
)
def test_a_mistake_is_named_and_does_not_use_up_the_invitation(client, reader, changes, message):
    path = f"/accounts/join/{joining.invite(Role.EDITOR)}/"
    assert message in join(client, path, "newcomer", **changes).text
    assert join(client, path, "newcomer").status_code == 302
    assert User.objects.get(username="newcomer").role == Role.EDITOR
    assert join(Client(), path, "another").status_code == 404


def test_an_invitation_expires(client, db):
    token = joining.invite(Role.READER)
    Invitation.objects.update(expires=timezone.now())
    assert join(client, f"/accounts/join/{token}/", "late").status_code == 404


def test_open_registration_makes_readers_only(client, db):
    joining.set_admission(open_registration=True, public_summaries=False)
    assert "Create an account" in client.get("/accounts/login/").text
    assert join(client, "/accounts/join/", "newcomer", role=Role.ADMIN.value).url == "/"
    assert User.objects.get().role == Role.READER


@pytest.mark.parametrize("way", ["owner", "invitation", "same name"])
def test_of_those_who_arrive_together_one_gets_in(transactional_db, way):
    owner, invitation = joining.owner_token(), joining.invite(Role.READER)
    names = ["twin", "Twin", "TWIN", "tWin"] if way == "same name" else ["one", "two", "three", "four"]
    enrol = {
        "owner": lambda user: joining.admit_owner(user, owner),
        "invitation": lambda user: joining.admit_invited(user, invitation),
        "same name": lambda user: admit(user, Role.READER),
    }[way]
    together = Barrier(len(names))

    def arrive(name):
        try:
            user = draft_account(name, PASSWORD)
            connection.ensure_connection()
            together.wait(60)
            return bool(enrol(user))
        except Refusal:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(len(names)) as threads:
        assert sum(threads.map(arrive, names)) == User.objects.count() == 1
