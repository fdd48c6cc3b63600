"""Undoing what a reverse proxy does to a request, from the public URL alone."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from portal.headers import Handler

UNKNOWN_HOST = (
    "This site does not answer to that address. "
    "If it is yours, set NUTGRAF_PUBLIC_URL to the address that people type, and restart it.\n"
)


def client_address(peer: str, forwarded_for: str, proxies: int, https: bool) -> str:
    """Each proxy appends the address it saw; whatever comes before those is the client's own claim.

    Nutgraf speaks no TLS, so under an HTTPS address a private peer is the proxy. Under an HTTP one
    it may be a reader on the same network, and only this machine is believed.
    """
    with suppress(ValueError, IndexError):
        if proxies and (ip_address(peer).is_loopback or (https and not ip_address(peer).is_global)):
            return str(ip_address(forwarded_for.split(",")[-proxies].strip()))
    return peer


def as_the_client_sent_it(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        scheme, _, host = settings.PUBLIC_URL.partition("://")
        meta, https = request.META, scheme == "https"
        if host and (forwarded_for := meta.get("HTTP_X_FORWARDED_FOR")):
            meta["REMOTE_ADDR"] = client_address(meta["REMOTE_ADDR"], forwarded_for, settings.PROXIES, https)
        if https:
            meta["HTTP_HOST"] = host
            meta["wsgi.url_scheme"] = "http" if meta.get("HTTP_X_FORWARDED_PROTO") == "http" else "https"
        try:
            request.get_host()
        except DisallowedHost:
            return HttpResponse(UNKNOWN_HOST, status=400, content_type="text/plain")
        return get_response(request)

    return middleware
