"""Timing requests over HTTP."""

import json
import random
import re
import time
from html import unescape
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import requests

from tests.support.deployment import Deployment, Visitor

CARD = re.compile(r'<article class="card[^>]* data-article="(\d+)"')
FORM = "application/x-www-form-urlencoded"


class Answer(NamedTuple):
    text: str
    milliseconds: float


class Client:
    """One kept-alive connection. `requests` would add a millisecond to both sides, and flatter each ratio."""

    def __init__(self, url: str, session: requests.Session) -> None:
        self._connection, self._used = HTTPConnection(urlsplit(url).netloc, timeout=300), 0.0
        cookies = session.cookies.get_dict()
        self._headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": cookies.get("csrftoken", ""),
        }

    def ask(self, path: str, method: str = "GET", body: str = "", **headers: str) -> Answer:
        """An error or a detour to sign in is not an answer worth timing."""
        if time.monotonic() > self._used + 60:  # the server may have hung up
            self._connection.close()
            self._connection.connect()
        headers |= self._headers | {"Content-Type": "application/json" if body.startswith("{") else FORM}
        began = time.perf_counter()
        self._connection.request(method, path, body.encode() or None, headers)
        reply = self._connection.getresponse()
        content = reply.read()
        taken, self._used = time.perf_counter() - began, time.monotonic()
        if reply.status >= (300 if method == "GET" else 400) or "login" in reply.getheader("Location", ""):
            raise RuntimeError(f"{method} {path} answered {reply.status}: {content[:300]!r}")
        return Answer(content.decode(errors="replace"), taken * 1000)


class Reader(Client):
    def __init__(self, site: Deployment, name: str) -> None:
        super().__init__(site.url, Visitor(site, name).session)
        self._chance = random.Random(name)

    def visit(self) -> float:
        """Times the front page. Then reads a story and passes over those above it, which alters the next."""
        page = self.ask("/")
        if cards := [int(article) for article in CARD.findall(page.text)]:
            chosen = self._chance.randrange(min(len(cards), 5))
            self.ask("/beacon/", "POST", self.report_on(cards[chosen], cards[:chosen]))
        elif "caught up" not in page.text:
            raise RuntimeError("The front page has no cards.")
        return page.milliseconds

    def report_on(self, article: int, passed: list[int]) -> str:
        """It gives no dwell: the true one would be a glance, from which nothing is learned."""
        [ticket] = re.findall(r'data-ticket="([^"]+)"', self.ask(f"/articles/{article}/").text)
        return urlencode(
            {"report": json.dumps({"ticket": unescape(ticket), "scroll": 100, "passed": passed})}
        )
