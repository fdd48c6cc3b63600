"""Every other page and API call."""

import json
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from string import Template
from urllib.parse import quote_plus

from benchmarks.bench import Bench, LiveSite
from benchmarks.clients import Reader
from benchmarks.figures import Figure

CALLS = Path(__file__).with_name("calls.txt")
GOOGLE_READER = "/api/greader/reader/api/0/"
# A reader may ask for 20 exports an hour and 10 summaries of their own texts a minute, by page or by API.
MOST_REPEATS, MOST_OWN_TEXTS = 9, 4


def pages(bench: Bench) -> Iterator[Figure]:
    """Every other page and API call, beside a plain page: medians, the slowest last"""
    floor, site = bench.floor(), bench.site()
    admin = Reader(site.deployment, "admin")
    [token] = set(re.findall(r"nutgraf_[0-9a-f]{40}", admin.ask("/connect/", "POST", "name=benchmark").text))
    values = _values(bench, site, admin)
    calls = [line for line in CALLS.read_text().splitlines() if line and not line.startswith("#")]

    def timed(call: str) -> float:
        template = Template(f"GET {call}" if call.startswith("/") else call)
        filled = template.substitute({name: values[name]() for name in template.get_identifiers()})
        method, path, *body = filled.split(" ", 2)
        scheme = "GoogleLogin auth=" if path.startswith("/api/greader") else "Bearer "
        return admin.ask(path, method, *body, Authorization=scheme + token).milliseconds

    timed("POST /sections/ q=$common_word")
    timed("POST /documents/ method=nutgraf&amount=60&unit=words&text=$text_in_form")
    ours: dict[str, list[float]] = {call: [] for call in calls}
    plain = []
    for repeat in range(min(bench.samples, MOST_REPEATS)):
        for call in calls:
            if repeat < MOST_OWN_TEXTS or "$text" not in call:
                ours[call].append(timed(call))
            plain.append(floor.ask("/").milliseconds)
    for call in sorted(calls, key=lambda call: median(ours[call])):
        yield Figure(call.replace(GOOGLE_READER, "greader ")[:65], median(ours[call]), median(plain), "ms", 5)


def _values(bench: Bench, site: LiveSite, admin: Reader) -> dict[str, Callable[[], object]]:
    chance, oldest_recent = random.Random(0), site.size.articles - site.size.window + 1

    def one_of(rows: str) -> Callable[[], object]:
        found = site.deployment.sql(f"SELECT {rows}")
        return lambda: chance.choice(found)[0]

    def cursor() -> str:
        return "".join(re.findall(r'rel="next" href="\?after=([^"]+)"', admin.ask("/").text))

    admin.ask("/connect/feeds/renew/", "POST")
    texts = [each.text for each in bench.corpus.articles()]
    titles = [each.title.lower() for event in bench.corpus.events() for each in event]
    counts = Counter(word for title in titles for word in re.findall(r"\b[a-z]{6,}\b", title))
    words = [word for word, _ in counts.most_common()]
    article = one_of(f"id FROM ingest_article WHERE id >= {oldest_recent}")
    story = one_of(f"story_id FROM stories_membership WHERE article_id >= {oldest_recent}")
    return {
        "article": article,
        "old_article": one_of(f"id FROM ingest_article WHERE id < {oldest_recent}"),
        "story": story,
        "old_story": one_of(f"story_id FROM stories_membership WHERE article_id < {oldest_recent}"),
        "category": one_of("name FROM categorizer_category"),
        "category_id": one_of("id FROM categorizer_category"),
        "source": one_of("id FROM ingest_source"),
        "secret": one_of("secret FROM delivery_feedkey"),
        "cursor": cursor,
        "report": lambda: admin.report_on(article(), [article() for _ in range(10)]),
        "common_word": lambda: chance.choice(words[:30]),
        "rare_word": lambda: chance.choice(words[len(words) // 2 :]),
        "phrase": lambda: "+".join(re.findall("[a-z]+", chance.choice(titles))[:2]),
        "text_in_form": lambda: quote_plus(chance.choice(texts)),
        "text_in_json": lambda: json.dumps(chance.choice(texts)),
        "items": lambda: "&".join(f"i={story()}" for _ in range(20)),
    }
