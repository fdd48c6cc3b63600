"""What the site makes of a request's scheme, host, sender and size."""

import pytest
from django.test import Client

from portal.proxy import client_address
from tests.support.site import PASSWORD

PUBLIC = "https://news.example.org"


@pytest.fixture
def behind_https(settings):
    settings.PUBLIC_URL, settings.CSRF_TRUSTED_ORIGINS = PUBLIC, [PUBLIC]
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["news.example.org"], True


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "proxies", "https", "client"),
    [
        ("127.0.0.1", "203.0.113.9", 1, False, "203.0.113.9"),
        ("172.18.0.1", "203.0.113.9", 1, True, "203.0.113.9"),
        ("172.18.0.1", "198.51.100.1, 203.0.113.9", 1, True, "203.0.113.9"),
        ("172.18.0.1", "198.51.100.1, 203.0.113.9", 2, True, "198.51.100.1"),
        ("172.18.0.1", "203.0.113.9", 2, True, "172.18.0.1"),
        ("192.168.1.20", "203.0.113.9", 1, False, "192.168.1.20"),
        ("93.184.216.34", "203.0.113.9", 1, True, "93.184.216.34"),
        ("127.0.0.1", "203.0.113.9", 0, True, "127.0.0.1"),
        ("127.0.0.1", "unknown", 1, True, "127.0.0.1"),
    ],
)
def test_only_a_proxy_is_believed_about_the_client(peer, forwarded_for, proxies, https, client):
    assert client_address(peer, forwarded_for, proxies, https) == client


@pytest.mark.parametrize(
    "passed_on", [{"Host": "web:8000"}, {"Host": "news.example.org", "X-Forwarded-Proto": "https"}]
)
def test_signing_in_works_whatever_the_proxy_passes_on(behind_https, reader, passed_on):
    headers = passed_on | {"Origin": PUBLIC, "X-Forwarded-For": "203.0.113.9"}
    client = Client(enforce_csrf_checks=True, headers=headers)
    token = client.get("/accounts/login/").cookies["csrftoken"].value
    form = {"username": "reader", "password": PASSWORD, "csrfmiddlewaretoken": token}
    answer = client.post("/accounts/login/", form)
    assert (answer.status_code, answer["Location"]) == (302, "/")
    assert answer.wsgi_request.build_absolute_uri("/") == f"{PUBLIC}/"
    assert answer.wsgi_request.META["REMOTE_ADDR"] == "203.0.113.9"


def test_plain_http_is_sent_to_the_public_address(behind_https, client):
    assert client.get("/saved/", headers={"X-Forwarded-Proto": "http"})["Location"] == f"{PUBLIC}/saved/"


def test_an_unknown_host_is_told_what_to_set(client):
    answer = client.get("/", headers={"Host": "192.168.1.5:8000"})
    assert answer.status_code == 400
    assert "NUTGRAF_PUBLIC_URL" in answer.text


@pytest.mark.parametrize(
    ("kind", "megabytes"), [("application/json", 10), ("multipart/form-data; boundary=b", 64)]
)
def test_a_request_past_the_limit_is_refused_unread(client, kind, megabytes):
    answer = client.generic("POST", "/accounts/login/", "x", kind, CONTENT_LENGTH=str(megabytes * 10**6 + 1))
    assert answer.status_code == 413
    assert f"{megabytes} MB" in answer.text


def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(client, db):
    policy = client.get("/accounts/login/")["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert {source for rule in policy.split(";") for source in rule.split()[1:]} == {"'self'", "'none'"}
