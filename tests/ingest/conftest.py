import socket
from ipaddress import ip_address

import pytest


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """A stand-in resolver: each name maps to the answers that it gives in turn, or to an error.

    It gives only loopback addresses, so even a broken guard could reach nothing beyond this machine.
    """
    table, real = {}, socket.getaddrinfo

    def getaddrinfo(host, port, family=0, type=0, proto=0, flags=0):
        answers = table.get(host, [host])
        if isinstance(answers, Exception):
            raise answers
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        found = [
            each
            for address in answer.split()
            for each in real(address, port, family, type, proto, socket.AI_NUMERICHOST)
        ]
        for *_, (address, *_) in found:
            assert (getattr(ip_address(address), "ipv4_mapped", None) or ip_address(address)).is_loopback
        return found

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    monkeypatch.setattr("ingest.failures.has_network", lambda: True)
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return table
