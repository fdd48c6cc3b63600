import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from portal.sessions import SessionStore
from profiles.models import User


@pytest.mark.parametrize(
    "end",
    [
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: User.objects.update(is_active=False),
    ],
    ids=["expired", "suspended"],
)
def test_a_session_ends(client, reader, end):
    client.force_login(reader)
    assert client.get("/saved/").status_code == 200
    end()
    assert client.get("/saved/").status_code == 302


@pytest.mark.parametrize("key", ["a" * 32, "nul\0" * 8])
def test_a_made_up_key_is_not_adopted(db, key):
    session = SessionStore(key)
    session["anything"] = 1
    session.save()
    assert session.session_key != key
