"""Articles arrive and readers click while one fault follows another. Then the books are checked."""

import random
import threading
import time
from collections import Counter
from dataclasses import dataclass
from itertools import cycle, islice

from benchmarks.faults.kills import Faults
from benchmarks.faults.press import Press, last_line
from tests.support.deployment import Deployment, Visitor
from tests.support.servers import wait_until

# Each fault strikes when the new articles are partly through one of these steps.
PAST_A_STEP = ("stage >= 1", "stage >= 2", "stage >= 3", "stage >= 3", "stage >= 4")


@dataclass
class Outcome:
    articles: int
    faults: int
    reads_acknowledged: int
    seconds_after_last_fault: float
    harm: dict[str, int]


class Reader(threading.Thread):
    def __init__(self, site: Deployment, name: str) -> None:
        super().__init__(name=name, daemon=True)
        site.add_user(name)
        self.visitor = Visitor(site, name)
        self.acknowledged: set[int] = set()
        self.leaving = threading.Event()

    def run(self) -> None:
        while not self.leaving.wait(0.3):
            try:
                for link in self.visitor.front_page_links()[:1]:
                    self.acknowledged.add(self.visitor.read(link))
            except OSError:
                continue  # the site is down, and has promised nothing

    def reads_lost(self, site: Deployment) -> int:
        mine = f"user_id = (SELECT id FROM profiles_user WHERE username = '{self.name}')"
        marks = site.sql(f"SELECT article_id FROM profiles_mark WHERE read_at IS NOT NULL AND {mine}")
        events = site.sql(f"SELECT article_id FROM profiles_event WHERE {mine}")
        return len(self.acknowledged - {article for (article,) in set(marks) & set(events)})


def run_faults(site: Deployment, faults: Faults, articles: int, count: int, readers: int = 3) -> Outcome:
    chance = random.Random(0)
    with Press() as press:
        site.wait_for_pages()
        site.add_feeds(press.feeds)
        crowd = [Reader(site, f"reader{number}") for number in range(readers)]
        for reader in crowd:
            reader.start()
        for number, name in enumerate(islice(cycle(faults), count), start=1):
            earlier = press.published
            _publish(press, site, articles * number // count - earlier)
            step, enough = chance.choice(PAST_A_STEP), chance.randint(earlier + 1, press.published)
            site.wait_for(f"ingest_article WHERE {step}", enough)
            faults[name]()
        struck = time.monotonic()
        site.wait_for("ingest_article WHERE stage >= 4", articles)
        recovery = time.monotonic() - struck
        wait_until(lambda: any(reader.acknowledged for reader in crowd), "a read")
        for reader in crowd:
            reader.leaving.set()
            reader.join()
        harm = _harm(site, press) | {"reads lost": sum(reader.reads_lost(site) for reader in crowd)}
        return Outcome(articles, count, sum(len(reader.acknowledged) for reader in crowd), recovery, harm)


def _publish(press: Press, site: Deployment, count: int) -> None:
    # A check that is under way would put its source's next one off again.
    idle = "ingest_source WHERE next_check > '2001-01-01' AND last_checked IS NOT NULL"
    site.wait_for(idle, len(press.feeds))
    press.publish_to(site, count)


def _harm(site: Deployment, press: Press) -> dict[str, int]:
    readable = site.sql(
        "SELECT url, text FROM ingest_article JOIN stories_membership m ON m.article_id = id"
        " JOIN categorizer_filing f ON f.article_id = id WHERE stage = 4"
    )
    texts, copies = dict(readable), Counter(url for (url,) in site.sql("SELECT url FROM ingest_article"))
    wanted = {f"{press.url}/{number}.html": last_line(number) for number in range(press.published)}
    return {
        "articles lost": len(wanted.keys() - texts.keys()),
        "articles doubled": copies.total() - len(copies),
        "articles without their page's text": sum(wanted[url] not in text for url, text in texts.items()),
        "database is locked": site.log.read_text().count("database is locked"),
    }
