"""Every way in which a request can fail, in words that an editor can act on. None names the address."""

import errno
import socket
import ssl
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from ipaddress import ip_address

from urllib3 import exceptions

from summarizer.errors import Refusal

LONGEST_WAIT = timedelta(days=7)

_STATUSES = {
    401: "The server wants a user name and password",
    402: "The server wants payment",
    403: "The server refuses to answer Nutgraf",
    404: "There is nothing at that address",
    407: "The proxy wants a user name and password",
    410: "The publisher has taken that address down",
    429: "The server asked for fewer requests",
    451: "The server withholds it for legal reasons",
    503: "The server is unavailable for now",
}


class Cause(Enum):
    LASTING = auto()
    PASSING = auto()
    SLOW = auto()
    OFFLINE = auto()
    """The fault is at this end."""


class FetchError(Refusal):
    def __init__(
        self, message: str, cause: Cause = Cause.LASTING, status: int = 0, wait_until: datetime | None = None
    ) -> None:
        super().__init__(message)
        self.cause, self.status, self.wait_until = cause, status, wait_until


def too_slow(deadline: float) -> FetchError:
    return FetchError(f"The server took longer than {deadline:g} seconds to answer.", Cause.SLOW)


def from_status(status: int, retry_after: str) -> FetchError:
    usual = "The server has a fault" if status >= 500 else "The server did not accept the request"
    cause = Cause.PASSING if status >= 500 or status in (407, 408, 425, 429) else Cause.LASTING
    until = retry_time(retry_after, datetime.now(UTC)) if cause is Cause.PASSING else None
    return FetchError(f"{_STATUSES.get(status, usual)} (HTTP {status}).", cause, status, until)


def retry_time(retry_after: str, now: datetime) -> datetime | None:
    with suppress(ValueError, OverflowError):
        if retry_after.strip().isdigit():
            return now + timedelta(seconds=min(int(retry_after), LONGEST_WAIT.total_seconds()))
        until = parsedate_to_datetime(retry_after)
        return min(until.replace(tzinfo=until.tzinfo or UTC), now + LONGEST_WAIT)
    return None


def from_exception(error: BaseException, deadline: float) -> FetchError:
    for link in _chain(error):
        match link:
            case FetchError():
                return link
            case exceptions.ProxyError():
                return FetchError("The proxy could not be reached, or would not connect.", Cause.PASSING)
            case exceptions.ProxySchemeUnknown():
                return FetchError("The proxy's address must begin with http:// or https://.", Cause.PASSING)
            case socket.gaierror() if link.errno != socket.EAI_AGAIN and has_network():
                return FetchError("No server has that name. Check the spelling.", Cause.PASSING)
            case socket.gaierror() | OSError(errno=errno.ENETUNREACH | errno.ENETDOWN):
                return FetchError("This machine seems to have no network connection.", Cause.OFFLINE)
            case ssl.SSLCertVerificationError():
                return FetchError("The server's certificate is expired or not to be trusted.", Cause.PASSING)
            case ssl.SSLError():
                return FetchError("A secure connection to the server could not be made.", Cause.PASSING)
            case TimeoutError():
                return too_slow(deadline)
            case ConnectionRefusedError() | OSError(errno=errno.EHOSTUNREACH):
                return FetchError("The server is not accepting connections.", Cause.PASSING)
            case exceptions.LocationValueError() | UnicodeError():
                return FetchError("That is not a valid web address.")
    return FetchError("The server's answer was cut short or garbled.", Cause.PASSING)


def has_network() -> bool:
    """Some systems say “no such name” of every name when they are offline. This sends nothing."""
    import psutil

    running = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    addresses = [
        ip_address(each.address)
        for name, assigned in psutil.net_if_addrs().items()
        for each in assigned
        if name in running and each.family in (socket.AF_INET, socket.AF_INET6)
    ]
    return any(not address.is_loopback and not address.is_link_local for address in addresses)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
