"""Every other page and API call."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from string import Template
from urllib.parse import parse_qsl

from benchmarks.bench import Bench, LiveSite
from benchmarks.clients import Reader
from benchmarks.corpus import Corpus
from benchmarks.figures import Figure
from benchmarks.rows.call_values import furnish, values_for
from tests.support.deployment import Visitor

CALLS = Path(__file__).with_name("calls.txt")
GOOGLE_READER = "/api/greader/reader/api/0/"
# A reader may ask for 20 exports an hour and 10 summaries of their own texts a minute, by page or by API.
MOST_REPEATS, MOST_OWN_TEXTS = 9, 4
OWN_TEXT = re.compile(r"\$text|\$document")


class Caller:
    """An admin who makes the calls, with a token, feeds, a section and a document of their own."""

    def __init__(self, site: LiveSite, corpus: Corpus, name: str) -> None:
        self._reader, self._uploader = Reader(site.deployment, name), Visitor(site.deployment, name)
        page = self._reader.ask("/connect/", "POST", "name=benchmark").text
        [self._token] = set(re.findall(r"nutgraf_[0-9a-f]{40}", page))
        self._values = values_for(site, corpus, self._reader)
        self._drawn: dict[str, object] = {}
        self.timed("POST /connect/feeds/renew/")
        self.timed("POST /sections/ q=$common_word")
        self.timed("POST /documents/ method=nutgraf&amount=60&unit=words&text=$text_in_form")

    def timed(self, call: str) -> float:
        method, path, *body = self._filled(f"GET {call}" if call.startswith("/") else call).split(" ", 2)
        authorization = ("GoogleLogin auth=" if path.startswith("/api/greader") else "Bearer ") + self._token
        if method == "UPLOAD":
            return self._upload(path, *body, authorization=authorization)
        return self._reader.ask(path, method, *body, Authorization=authorization).milliseconds

    def _filled(self, call: str) -> str:
        template = Template(call)
        for name in template.get_identifiers():
            if not name.startswith("same_"):
                self._drawn[name] = self._drawn[f"same_{name}"] = self._values[name]()
        return template.substitute(self._drawn)

    def _upload(self, path: str, body: str, authorization: str) -> float:
        """The file is the last field. `requests` encodes it, and its own time counts against the site."""
        [(before, field, content)] = re.findall(r"(?s)\A((?:\w+=\w+&)*)(\w+)=(.*)", body)
        session = self._uploader.session
        answer = session.post(
            self._uploader.url + path,
            parse_qsl(before),
            files={field: ("upload.txt", content)},
            headers={"Authorization": authorization, "X-CSRFToken": session.cookies["csrftoken"]},
            allow_redirects=False,
        )
        answer.raise_for_status()
        return float(answer.elapsed.total_seconds() * 1000)


def pages(bench: Bench) -> Iterator[Figure]:
    """Every other page and API call, beside a plain page: medians, the slowest last"""
    with ExitStack() as lifetime:
        # A site of its own, so that the changes leave the other rows alone.
        site = bench.serve(bench.size, lifetime)
        furnish(site)
        # Each part has its own admin, and so its own allowances.
        admins = ("admin", bench.size.model_readers[0])
        site.deployment.run("users", "role", admins[1], "admin")
        figures: list[Figure] = []
        for admin, calls in zip(admins, listed_calls(), strict=True):
            caller = Caller(site, bench.corpus, admin)
            site.settle()
            figures += _medians(bench, caller, calls)
    yield from sorted(figures, key=lambda figure: figure.ours / figure.beside)


def listed_calls() -> list[list[str]]:
    return [
        [line for line in part.splitlines() if line and not line.startswith("#")]
        for part in re.split(r"(?m)^---.*", CALLS.read_text())
    ]


def _medians(bench: Bench, caller: Caller, calls: list[str]) -> Iterator[Figure]:
    ours: dict[str, list[float]] = {call: [] for call in calls}
    floor, plain = bench.floor(), []
    for repeat in range(min(bench.samples, MOST_REPEATS)):
        for call in calls:
            if repeat < MOST_OWN_TEXTS or not OWN_TEXT.search(call):
                ours[call].append(caller.timed(call))
            plain.append(floor.ask("/").milliseconds)
    for call, times in ours.items():
        yield Figure(call.replace(GOOGLE_READER, "greader ")[:65], median(times), median(plain), "ms", 5)
