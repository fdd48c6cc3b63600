"""The one way out to the web."""

import ipaddress
import socket
import time
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

import requests

from summarizer.errors import Refusal

MOST_REDIRECTS = 10


class FetchError(Refusal):
    """Why an address gave no answer, in words that an editor can act on."""


@dataclass(frozen=True, slots=True)
class FetchPolicy:
    allowed_networks: tuple[ipaddress.IPv4Network | ipaddress.IPv6Network, ...] = ()
    host_delay: float = 1.0
    deadline: float = 20.0
    most_bytes: int = 10_000_000


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes


def fetch(url: str, policy: FetchPolicy, headers: Mapping[str, str] | None = None) -> Response:
    ends = time.monotonic() + policy.deadline
    try:
        for _ in range(MOST_REDIRECTS):
            _check_address(url, policy)
            with requests.get(
                url, headers=headers, stream=True, allow_redirects=False, timeout=policy.deadline
            ) as reply:
                if reply.is_redirect:
                    url = urljoin(url, reply.headers["Location"])
                    continue
                if reply.status_code >= 400:
                    raise FetchError(f"The server answered {reply.status_code} {reply.reason}.")
                return Response(url, reply.status_code, reply.headers, _body(reply, policy, ends))
    except OSError as error:
        raise FetchError("The server could not be reached.") from error
    raise FetchError("The address redirects in a circle.")


def _check_address(url: str, policy: FetchPolicy) -> None:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise FetchError("Only http and https addresses can be fetched.")
    for *_, (host, *_) in socket.getaddrinfo(parts.hostname, None):
        address = ipaddress.ip_address(host)
        if not address.is_global and not any(address in network for network in policy.allowed_networks):
            raise FetchError("That address is on a private network, which NUTGRAF_FETCH_ALLOW does not list.")


def _body(reply: requests.Response, policy: FetchPolicy, ends: float) -> bytes:
    body = bytearray()
    for chunk in reply.iter_content(65536):
        body += chunk
        if len(body) > policy.most_bytes:
            raise FetchError(f"The answer is larger than {policy.most_bytes // 1_000_000} MB.")
        if time.monotonic() > ends:
            raise FetchError(f"The answer took longer than {policy.deadline:g} seconds.")
    return bytes(body)
