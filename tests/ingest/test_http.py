import gzip
import socket
import ssl
import subprocess
import time
import tracemalloc
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from ingest import connections
from ingest.failures import Cause, retry_time
from ingest.http import FetchError, fetch
from tests.support.feeds import LOOPBACK
from tests.support.needs import need_program
from tests.support.publisher import Handler, Publisher


def failure(url, policy=LOOPBACK):
    with pytest.raises(FetchError) as raised:
        fetch(url, policy)
    return raised.value


def endless(opening, piece, pause):
    def route(handler):
        with suppress(OSError):
            handler.wfile.write(opening)
            while True:
                handler.wfile.write(piece)
                time.sleep(pause)

    return route


def test_it_says_who_it_is_and_unpacks_the_answer(publisher):
    url = publisher.serve("/", gzip.compress(b"hello"), headers={"Content-Encoding": "gzip"})
    assert fetch(url, LOOPBACK).body == b"hello"
    assert publisher.requests[0][1]["User-Agent"].startswith("Nutgraf/")


@pytest.mark.parametrize("opening", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_server_that_drips_is_cut_off(publisher, opening):
    publisher.routes["/"] = endless(opening, b"x", 0.02)
    assert failure(publisher.url, replace(LOOPBACK, deadline=0.3)).cause is Cause.SLOW


def test_a_server_that_never_stops_is_cut_off(publisher):
    publisher.routes["/"] = endless(b"HTTP/1.1 200 OK\r\n\r\n", b"x" * 100_000, 0)
    assert "larger than 10 MB" in str(failure(publisher.url))


def test_a_compression_bomb_is_never_unpacked(publisher):
    bomb = gzip.compress(gzip.compress(bytes(1_000_000)) * 200)
    url = publisher.serve("/", bomb, headers={"Content-Encoding": "gzip, gzip"})
    tracemalloc.start()
    try:
        assert "larger than 1 MB" in str(failure(url, replace(LOOPBACK, most_bytes=1_000_000)))
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_an_answer_that_is_cut_short_is_not_taken_for_whole(publisher):
    assert "cut short" in str(failure(publisher.serve("/", "half", headers={"Content-Length": "100"})))


@pytest.mark.parametrize(
    ("first", "second", "moved_to"), [(301, 308, "/c"), (301, 302, "/b"), (302, 301, "")]
)
def test_only_a_run_of_permanent_redirects_is_a_move(publisher, first, second, moved_to):
    url = publisher.serve("/a", "", status=first, headers={"Location": "/b"})
    publisher.serve("/b", "", status=second, headers={"Location": "c"})
    final = publisher.serve("/c", "hello")
    reply = fetch(url, LOOPBACK)
    assert (reply.url, reply.moved_to) == (final, moved_to and publisher.url + moved_to)


def test_a_redirect_with_raw_utf8_is_followed(publisher):
    publisher.serve("/caf%C3%A9", "hello")
    url = publisher.serve("/", "", status=302, headers={"Location": "/café".encode().decode("latin-1")})
    assert fetch(url, LOOPBACK).body == b"hello"


def test_a_circle_of_redirects_ends(publisher):
    assert "redirects more" in str(failure(publisher.serve("/", "", status=302, headers={"Location": "/"})))


def test_a_password_in_the_address_goes_to_that_server_only(publisher):
    with Publisher() as other:
        url = publisher.serve("/", "", status=302, headers={"Location": other.serve("/", "hello")})
        fetch(url.replace("//", "//ann:s%40fe@"), LOOPBACK)
    assert publisher.requests[0][1]["Authorization"] == "Basic YW5uOnNAZmU="
    assert other.requests[0][1]["Authorization"] is None


def test_errors_tell_a_dead_source_from_no_network_and_name_no_address(publisher, names, monkeypatch):
    names["gone.test"] = socket.gaierror(socket.EAI_NONAME, "unknown")
    names["unasked.test"] = socket.gaierror(socket.EAI_AGAIN, "no name server")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hosts = ["gone.test", "unasked.test", f"127.0.0.1:{closed.getsockname()[1]}", publisher.url[7:]]
        errors = [failure(f"http://{host}/s3cret", replace(LOOPBACK, deadline=5)) for host in hosts]
    assert [error.cause is Cause.OFFLINE for error in errors] == [False, True, False, False]
    assert len(set(map(str, errors))) == 4
    assert not any("s3cret" in str(error) or error.__cause__ for error in errors)
    monkeypatch.setattr("ingest.failures.has_network", lambda: False)
    assert failure("http://gone.test/").cause is Cause.OFFLINE


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("Thu, 01 Jan 2026 01:00:00 GMT", 3600),
        ("9" * 30, 7 * 86400),
        ("soon", None),
        ("", None),
    ],
)
def test_retry_after(header, seconds):
    now = datetime(2026, 1, 1, tzinfo=UTC)
    assert retry_time(header, now) == (seconds and now + timedelta(seconds=seconds))


@pytest.fixture
def secure(tmp_path, names):
    """An HTTPS server for news.test, and its certificate."""
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=news.test -addext subjectAltName=DNS:news.test"
    command = [need_program("openssl"), *options.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = Publisher()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.serve("/", "hello")
    names["news.test"] = names["other.test"] = ["127.0.0.1"]
    with server:
        yield server, certificate
    connections._tls.cache_clear()


def test_https_checks_the_certificate_keeps_the_deadline_and_tunnels(secure, publisher, monkeypatch):
    server, certificate = secure
    url = f"https://news.test:{server.server_port}/"
    assert "certificate" in str(failure(url))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    connections._tls.cache_clear()
    assert fetch(url, LOOPBACK).body == b"hello"
    assert "certificate" in str(failure(url.replace("news", "other")))
    server.routes["/slow"] = endless(b"HTTP/1.1 200 OK\r\n\r\n", b"x", 0.02)
    assert failure(f"{url}slow", replace(LOOPBACK, deadline=0.3)).cause is Cause.SLOW

    def tunnel(handler):
        handler.server.requests.append(handler.path)
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        with server.socket.context.wrap_socket(handler.connection.dup(), server_side=True) as inner:
            Handler(inner, handler.client_address, server)

    monkeypatch.setattr(Handler, "do_CONNECT", tunnel, raising=False)
    monkeypatch.setenv("https_proxy", publisher.url)
    assert fetch(url, LOOPBACK).body == b"hello"
    assert publisher.requests == [f"news.test:{server.server_port}"]
