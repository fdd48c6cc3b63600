import re

import pytest
from django.test import Client

from portal.desk.models import Change
from profiles.joining import admission
from profiles.models import Invitation, User
from profiles.roles import Role


@pytest.fixture
def desk(client, admin):
    client.force_login(admin)
    return client


def change(desk, person, action, **fields):
    return desk.post(f"/desk/people/{person.pk}/", {"action": action, **fields}, follow=True)


def test_the_last_admin_stays_until_there_is_another(desk, admin, reader):
    assert "only admin" in change(desk, admin, "role", role=Role.READER.value).text
    assert "only admin" in change(desk, admin, "suspend").text
    assert User.objects.get(pk=admin.pk, is_active=True).is_admin

    change(desk, reader, "role", role=Role.ADMIN.value)
    assert change(desk, admin, "role", role=Role.READER.value).status_code == 200
    assert not User.objects.get(pk=admin.pk).is_admin


def test_suspending_signs_out_and_must_come_before_deleting(desk, reader):
    theirs = Client()
    theirs.force_login(reader)
    assert "Suspend reader before" in change(desk, reader, "delete").text
    change(desk, reader, "suspend")
    assert theirs.get("/").status_code == 302
    change(desk, reader, "restore")
    assert User.objects.get(pk=reader.pk).is_active

    change(desk, reader, "suspend")
    change(desk, reader, "delete")
    assert not User.objects.filter(pk=reader.pk).exists()
    assert not Change.objects.exists()


def test_changes_to_an_account_are_logged_for_admins_alone(desk, reader, editor):
    change(desk, reader, "role", role=Role.EDITOR.value)
    assert "Changed the role of reader from reader to editor" in desk.get("/desk/changes/").text
    theirs, undo = Client(), f"/desk/changes/{Change.objects.get().pk}/undo/"
    theirs.force_login(editor)
    assert theirs.post(undo).status_code == 404

    desk.post(undo)
    assert User.objects.get(pk=reader.pk).role == Role.READER
    assert "the role of" not in theirs.get("/desk/changes/").text


def test_an_undo_cannot_remove_the_last_admin(desk, admin, reader):
    change(desk, reader, "role", role=Role.ADMIN.value)
    change(desk, admin, "suspend")
    desk.force_login(User.objects.get(pk=reader.pk))
    assert (
        "only admin" in desk.post(f"/desk/changes/{Change.objects.earliest('pk').pk}/undo/", follow=True).text
    )


def test_an_admin_gets_no_way_into_an_account(desk, reader):
    User.objects.filter(pk=reader.pk).update(email="private@example.org")
    page = change(desk, reader, "role", role=Role.EDITOR.value, email="mine@example.org", password="mine")
    after = User.objects.get(pk=reader.pk)
    assert (after.role, after.email, after.password) == (Role.EDITOR, "private@example.org", reader.password)
    assert "private@" not in page.text
    assert "/accounts/reset/" not in page.text
    assert "Choose a role" in change(desk, reader, "role", role=0).text


def test_an_invitation_is_shown_once_and_can_be_withdrawn(desk):
    page = desk.post("/desk/people/invite/", {"role": Role.EDITOR.value, "note": "<night desk>"}, follow=True)
    path = re.search(r'(/accounts/join/[^"]+)"', page.text)[1]
    assert "&lt;night desk&gt;" in page.text
    assert path not in desk.get("/desk/people/").text
    assert "an editor" in Client().get(path).text

    desk.post(f"/desk/people/invite/{Invitation.objects.get().pk}/withdraw/")
    assert Client().get(path).status_code == 404


def test_public_summaries_open_the_front_page_and_close_it_again(desk):
    desk.post("/desk/people/admission/", {"public_summaries": "on"})
    assert Client().get("/").status_code == 200
    assert not admission().open_registration
    desk.post("/desk/people/admission/")
    assert Client().get("/").status_code == 302
