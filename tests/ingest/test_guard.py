"""Every request here is aimed at a server of the test's own, on loopback."""

from base64 import b64encode
from ipaddress import ip_address, ip_network

import pytest

from ingest.guard import is_permitted
from ingest.http import FetchError, FetchPolicy, fetch
from tests.support.feeds import LOOPBACK, paths_asked
from tests.support.needs import missing
from tests.support.publisher import Publisher


@pytest.fixture
def forbidden():
    """A server that LOOPBACK does not allow. No request may reach it."""
    try:
        server = Publisher("127.0.0.2")
    except OSError:
        missing("needs 127.0.0.2 to be a loopback address")
    with server:
        server.serve("/", "secret")
        yield server
    assert not server.requests


@pytest.mark.parametrize(
    "address",
    [
        *("10.1.2.3", "172.16.0.1", "192.168.1.1", "127.0.0.1", "0.0.0.0", "169.254.1.1", "100.64.0.1"),
        *("224.0.0.1", "255.255.255.255", "192.0.0.192", "198.18.0.1", "::", "::1", "fe80::1", "fc00::1"),
        *("fec0::1", "ff0e::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1"),
        *("2002:a00:1::", "2001::1"),
    ],
)
def test_the_rule_refuses_what_is_not_public(address):
    assert not is_permitted(ip_address(address), [])


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220::1", "64:ff9b::93.184.216.34"])
def test_the_rule_permits_what_is_public(address):
    assert is_permitted(ip_address(address), [])


def test_an_allowed_network_covers_its_ipv6_spelling_and_nothing_else():
    allowed = [ip_network("10.1.0.0/16")]
    assert is_permitted(ip_address("::ffff:10.1.2.3"), allowed)
    assert not is_permitted(ip_address("10.2.2.3"), allowed)


def test_loopback_is_refused_by_default(publisher):
    with pytest.raises(FetchError, match="NUTGRAF_FETCH_ALLOW"):
        fetch(publisher.serve("/", "hello"), FetchPolicy())
    assert not publisher.requests


@pytest.mark.parametrize(
    "host",
    [
        "127.0.0.2",
        "127.2",
        "2130706434",
        "0x7f.0.0.2",
        "0177.0.0.2",
        "[::ffff:7f00:2]",
        "a@127.0.0.2",
        "inner.test",
    ],
)
def test_no_spelling_gets_through_typed_or_by_redirect(publisher, forbidden, names, host):
    names["inner.test"] = ["127.0.0.2"]
    url = f"http://{host}:{forbidden.server_port}/"
    for address in (url, publisher.serve("/", "", status=302, headers={"Location": url})):
        with pytest.raises(FetchError, match="private network"):
            fetch(address, LOOPBACK)


def test_a_name_whose_answer_changes_is_dialled_as_it_was_judged(publisher, names):
    names["fickle.test"] = ["127.0.0.1", "127.0.0.2"]
    url = publisher.serve("/", "hello").replace("127.0.0.1", "fickle.test")
    assert fetch(url, LOOPBACK).body == b"hello"
    with pytest.raises(FetchError, match="private network"):
        fetch(url, LOOPBACK)


def test_only_the_permitted_address_of_a_name_is_tried(forbidden, names):
    with Publisher() as server:
        names["both.test"] = ["127.0.0.2 127.0.0.1"]
        server.serve("/", "hello")
        assert fetch(f"http://both.test:{server.server_port}/", LOOPBACK).body == b"hello"


def test_a_redirect_to_a_file_is_refused(publisher, tmp_path):
    (tmp_path / "note").write_text("secret")
    url = publisher.serve("/", "", status=302, headers={"Location": (tmp_path / "note").as_uri()})
    with pytest.raises(FetchError, match="Only http and https"):
        fetch(url, LOOPBACK)


@pytest.fixture
def proxy(publisher, monkeypatch):
    monkeypatch.setenv("http_proxy", publisher.url.replace("//", "//ann:pass@"))
    return publisher


def test_the_proxy_is_trusted_and_gets_names_that_cannot_be_resolved_here(proxy):
    proxy.serve("http://news.example/feed", "hello")
    assert fetch("http://news.example/feed", FetchPolicy()).body == b"hello"
    assert proxy.requests[0][1]["Proxy-Authorization"] == f"Basic {b64encode(b'ann:pass').decode()}"


@pytest.mark.parametrize("host", ["127.0.0.2", "2130706434", "inner.test", "printer", "wiki.internal"])
def test_targets_and_redirects_are_checked_before_the_proxy_sees_them(proxy, forbidden, names, host):
    names["inner.test"] = ["127.0.0.1 127.0.0.2"]
    target = f"http://{host}:{forbidden.server_port}/"
    proxy.serve("http://news.example/", "", status=302, headers={"Location": target})
    for url in (target, "http://news.example/"):
        with pytest.raises(FetchError, match="private network"):
            fetch(url, LOOPBACK)
    assert paths_asked(proxy) == ["http://news.example/"]


def test_no_proxy_goes_direct_and_through_the_guard(proxy, forbidden, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.0/8")
    fetch(proxy.serve("/direct", "hello"), LOOPBACK)
    with pytest.raises(FetchError, match="private network"):
        fetch(forbidden.url, LOOPBACK)
    assert paths_asked(proxy) == ["/direct"]


def test_a_socks_proxy_is_named_as_the_fault(publisher, monkeypatch):
    monkeypatch.setenv("all_proxy", publisher.url.replace("http", "socks5"))
    with pytest.raises(FetchError, match="proxy's address"):
        fetch("http://news.example/", LOOPBACK)
