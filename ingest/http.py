"""The one way out to the web."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http.client import HTTPException
from urllib.parse import quote, unquote, urljoin

import urllib3
from urllib3.util import parse_url

from ingest.addresses import is_too_long, is_web_address
from ingest.connections import Line
from ingest.failures import FetchError, from_exception, from_status, too_slow
from ingest.guard import Network

__all__ = ["ROBOT_NAME", "FetchError", "FetchPolicy", "Response", "fetch"]

ROBOT_NAME = "Nutgraf"
USER_AGENT = f"{ROBOT_NAME}/0.1 (self-hosted news reader)"
MOST_REDIRECTS = 10


@dataclass(frozen=True, slots=True)
class FetchPolicy:
    allowed_networks: tuple[Network, ...] = ()
    host_delay: float = 1.0
    deadline: float = 20.0
    """Seconds for the whole fetch, redirects included."""
    most_bytes: int = 10_000_000
    """After decompression."""


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    """Where the redirects ended."""
    status: int
    headers: Mapping[str, str] = field(repr=False)
    body: bytes = field(repr=False)
    moved_to: str = ""
    """Where the leading run of permanent redirects ended."""

    @property
    def content_type(self) -> str:
        return self.headers.get("Content-Type", "")


def fetch(
    url: str,
    policy: FetchPolicy,
    headers: Mapping[str, str] | None = None,
    *,
    on_redirect: Callable[[str], None] = lambda url: None,
    wanted: Callable[[str], bool] = lambda content_type: True,
) -> Response:
    """A GET. `on_redirect` may refuse an address, and a body that is not `wanted` is never downloaded."""
    moved_to, permanent = "", True
    with Line(policy.allowed_networks, policy.deadline) as line:
        for _ in range(MOST_REDIRECTS + 1):
            reply = _request(url, headers or {}, line, policy, wanted)
            if isinstance(reply, Response):
                return Response(url, reply.status, reply.headers, reply.body, moved_to)
            status, url = reply
            if permanent := permanent and status in (301, 308):
                moved_to = url
            on_redirect(url)
    raise FetchError(f"The address redirects more than {MOST_REDIRECTS} times.")


def _request(
    url: str, headers: Mapping[str, str], line: Line, policy: FetchPolicy, wanted: Callable[[str], bool]
) -> Response | tuple[int, str]:
    if not is_web_address(url) or is_too_long(url):
        raise FetchError("Only http and https addresses of an ordinary length can be fetched.")
    try:
        target = parse_url(url)
        sent = urllib3.make_headers(
            user_agent=USER_AGENT,
            accept_encoding=True,
            basic_auth=unquote(target.auth, "latin-1") if target.auth else None,
        )
        sent |= {"Accept": "*/*", **headers}
        address = target._replace(auth=None, fragment=None).url
        with (
            line.manager(target) as manager,
            manager.urlopen("GET", address, headers=sent, redirect=False, preload_content=False) as reply,
        ):
            if location := reply.get_redirect_location():
                # Header bytes arrive as Latin-1, whatever they were meant as.
                return reply.status, urljoin(url, quote(location, "%/:?#[]@!$&'()*+,;=", "latin-1"))
            body = _body(reply, policy, wanted)
            if line.seconds_left <= 0:
                raise TimeoutError  # To a server that states no length, a cut line looks like the end.
            return Response(url, reply.status, reply.headers, body)
    except (OSError, ValueError, HTTPException, urllib3.exceptions.HTTPError) as error:
        late = line.seconds_left <= 0
        # Not chained: the library's messages name the address, which may be secret.
        raise (too_slow(policy.deadline) if late else from_exception(error, policy.deadline)) from None


def _body(reply: urllib3.BaseHTTPResponse, policy: FetchPolicy, wanted: Callable[[str], bool]) -> bytes:
    if reply.status == 304:
        return b""
    if reply.status >= 300:
        raise from_status(reply.status, reply.headers.get("Retry-After", ""))
    if not wanted(reply.headers.get("Content-Type", "").lower()):
        raise FetchError("The address leads to another kind of file, such as a PDF or a recording.")
    body = bytearray()
    for chunk in reply.stream(65536):
        body += chunk
        if len(body) > policy.most_bytes:
            raise FetchError(f"The answer is larger than {policy.most_bytes / 1_000_000:g} MB.")
    return bytes(body)
