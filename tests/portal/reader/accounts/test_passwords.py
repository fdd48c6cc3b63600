import queue
import re
from urllib.parse import urlsplit

import pytest
from django.core.mail import EmailMessage
from django.test import Client

from portal.reader.accounts.resetting import reset_link
from profiles.accounts import create_account, set_suspended
from tests.support.site import PASSWORD, make_user

NEW = {"password": "four loud egrets", "again": "four loud egrets"}


def sign_in(name, password=PASSWORD, address="127.0.0.1"):
    return Client().post("/accounts/login/", {"username": name, "password": password}, REMOTE_ADDR=address)


@pytest.fixture
def outbox(settings, monkeypatch):
    settings.MAIL_CONFIGURED = True
    sent = queue.Queue()
    monkeypatch.setattr(EmailMessage, "send", lambda mail: sent.put(mail))
    return sent


def test_a_name_signs_in_in_any_letter_case(db):
    make_user("Übersetzer")
    assert sign_in(" üBERSETZER ").url == "/"
    assert "do not match" in sign_in("Übersetzer", PASSWORD.upper()).text


def test_guessing_is_stopped_without_locking_out_the_owner_elsewhere(reader):
    assert {sign_in("reader", "guess").status_code for _ in range(10)} == {200}
    refused = sign_in("READER")
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 900
    assert sign_in("reader", address="127.0.0.2").status_code == 302


def test_guessing_across_names_is_stopped_and_successes_are_not_counted(reader):
    assert {sign_in("reader").status_code for _ in range(51)} == {302}
    assert [sign_in(f"name{number}").status_code for number in range(51)][-2:] == [200, 429]


def test_changing_a_password_needs_the_old_one_and_signs_other_browsers_out(client, reader):
    other = Client()
    client.force_login(reader)
    other.force_login(reader)
    assert "That is not your password" in client.post("/accounts/password/", NEW | {"current": "no"}).text
    assert other.get("/accounts/password/").status_code == 200

    client.post("/accounts/password/", NEW | {"current": PASSWORD})
    assert client.get("/accounts/password/").status_code == 200
    assert other.get("/accounts/password/").status_code == 302
    assert sign_in("reader", NEW["password"]).status_code == 302


def test_changing_the_address_needs_the_password(client, reader):
    client.force_login(reader)
    for current, stored in [("no", ""), (PASSWORD, "reader@example.org")]:
        client.post("/accounts/email/", {"email": "reader@example.org", "current": current})
        reader.refresh_from_db()
        assert reader.email == stored


@pytest.mark.parametrize("who", ["Forgetful", "FORGETFUL@example.org"])
def test_a_mailed_link_sets_a_password_once(client, db, outbox, settings, who):
    settings.PUBLIC_URL = "http://news.example.org"
    create_account("forgetful", PASSWORD, email="forgetful@example.org")
    unknown = client.post("/accounts/reset/", {"who": "nobody"}, follow=True)
    known = client.post("/accounts/reset/", {"who": who}, follow=True)
    assert "a link is on its way" in unknown.text
    assert "a link is on its way" in known.text

    mail = outbox.get(timeout=60)
    assert mail.to == ["forgetful@example.org"]
    path = re.search(r"http://news.example.org(/\S+)", mail.body)[1]
    assert client.post(path, NEW).url == "/"
    assert Client().post(path, NEW).status_code == 404
    assert sign_in("forgetful", NEW["password"]).status_code == 302


def test_without_mail_the_page_names_the_command(client, db):
    assert "nutgraf users reset" in client.post("/accounts/reset/", {"who": "reader"}).text


def test_a_link_is_for_one_active_account(client, reader, admin):
    path = urlsplit(reset_link(reader, 8000)).path
    assert client.get(path).status_code == 200
    assert client.post(path.replace(f"/{reader.pk}/", f"/{admin.pk}/"), NEW).status_code == 404
    set_suspended(reader, True)
    assert client.post(path, NEW).status_code == 404
