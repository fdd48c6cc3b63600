"""urllib3, made to dial through the guard and to stop at a deadline."""

import os
import socket
import ssl
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, Self
from urllib.parse import unquote

import certifi
import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.util import Url, parse_url

from ingest.guard import Network, check_for_proxy, permitted_endpoints, resolve

CONNECT_SECONDS = 8.0

_PROXY_VARIABLES = ("http_proxy", "https_proxy", "all_proxy")


class Line:
    """The connections of one fetch. At the deadline they are cut, however slowly a server drips."""

    def __init__(self, allowed: Sequence[Network], seconds: float) -> None:
        self._allowed = allowed
        self._ends = time.monotonic() + seconds
        self._sockets: list[socket.socket] = []
        self._timer = threading.Timer(seconds, self._cut)
        self._timer.daemon = True

    def __enter__(self) -> Self:
        self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        for handle in self._sockets:
            handle.close()

    @property
    def seconds_left(self) -> float:
        return self._ends - time.monotonic()

    def manager(self, target: Url) -> urllib3.PoolManager:
        secure = target.scheme == "https"
        options: dict[str, Any] = {"retries": False, "timeout": max(self.seconds_left, 0.01)}
        if secure:
            options["ssl_context"] = _tls()
        manager: urllib3.PoolManager
        if proxy := _proxy_for(target):
            check_for_proxy(target.host or "", target.port or (443 if secure else 80), self._allowed)
            login = urllib3.make_headers(proxy_basic_auth=unquote(proxy.auth)) if proxy.auth else None
            manager = urllib3.ProxyManager(proxy.url, proxy_headers=login, **options)
        else:
            manager = urllib3.PoolManager(**options)
        dial = partial(self._dial, trusted=proxy is not None)
        pools: Any = {"http": partial(_Pool, dial=dial), "https": partial(_SecurePool, dial=dial)}
        manager.pool_classes_by_scheme = pools
        return manager

    def _dial(self, host: str, port: int, trusted: bool) -> socket.socket:
        endpoints = resolve(host, port) if trusted else permitted_endpoints(host, port, self._allowed)
        errors: list[OSError] = []
        # IPv4 first: where IPv6 is set up but broken, its “unreachable” would pass for being offline.
        for family, address in sorted(endpoints, key=lambda endpoint: endpoint[0] != socket.AF_INET):
            try:
                return self._connect(family, address)
            except OSError as error:
                errors.append(error)
        raise errors[0]

    def _connect(self, family: socket.AddressFamily, address: Any) -> socket.socket:
        if (seconds := self.seconds_left) <= 0:
            raise TimeoutError
        # The line keeps this handle, which still reaches the connection once TLS has taken over its twin.
        handle = socket.socket(family, socket.SOCK_STREAM)
        self._sockets.append(handle)
        handle.settimeout(min(seconds, CONNECT_SECONDS))
        handle.connect(address)
        handle.settimeout(seconds)
        return handle.dup()

    def _cut(self) -> None:
        for handle in self._sockets:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)


class _Connection(HTTPConnection):
    def __init__(self, *args: Any, dial: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._new_conn = lambda: dial(self.host, self.port)  # type: ignore[method-assign]


class _SecureConnection(_Connection, HTTPSConnection):
    pass


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Connection


class _SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _SecureConnection


@cache
def _tls() -> ssl.SSLContext:
    context = urllib3.util.create_urllib3_context()
    context.load_default_certs()
    context.load_verify_locations(certifi.where())
    return context


def _proxy_for(target: Url) -> Url | None:
    if not any(name in os.environ or name.upper() in os.environ for name in _PROXY_VARIABLES):
        return None
    from requests.utils import get_environ_proxies, select_proxy

    proxy = select_proxy(target.url, get_environ_proxies(target.url))
    return parse_url(proxy if "://" in proxy else f"http://{proxy}") if proxy else None
