"""Which machines may be contacted. The addresses that are judged are the very ones that are dialled."""

import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any

from ingest.failures import FetchError

Network = IPv4Network | IPv6Network
Endpoint = tuple[socket.AddressFamily, Any]

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
_PROTOCOL_ASSIGNMENTS = IPv4Network("192.0.0.0/24")
_LOCAL_SUFFIXES = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".home", ".corp", ".arpa")
_PRIVATE = "That address is on a private network, which NUTGRAF_FETCH_ALLOW does not list."


def is_permitted(address: IPv4Address | IPv6Address, allowed: Sequence[Network]) -> bool:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return _is_public(address) or any(address in network for network in allowed)


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS
    if address in _NAT64:
        return _is_public(IPv4Address(address.packed[-4:]))
    return address in _GLOBAL_UNICAST and address.is_global and not (address.sixtofour or address.teredo)


def resolve(host: str, port: int) -> list[Endpoint]:
    answers = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    return [(family, address) for family, _, _, _, address in answers]


def permitted_endpoints(host: str, port: int, allowed: Sequence[Network]) -> list[Endpoint]:
    endpoints = [each for each in resolve(host, port) if is_permitted(ip_address(each[1][0]), allowed)]
    if not endpoints:
        raise FetchError(_PRIVATE)
    return endpoints


def check_for_proxy(host: str, port: int, allowed: Sequence[Network]) -> None:
    """A proxy picks among a name's addresses by itself, so all of them must be permitted."""
    name = host.rstrip(".")
    try:
        permitted = all(is_permitted(ip_address(address[0]), allowed) for _, address in resolve(name, port))
    except socket.gaierror:
        # Behind a proxy there is often no name server for the outside world.
        _, dot, ending = name.rpartition(".")
        permitted = bool(dot) and ending[:1].isalpha() and not name.endswith(_LOCAL_SUFFIXES)
    if not permitted:
        raise FetchError(_PRIVATE)
