"""Publishers on loopback, who bring out made-up articles when told to."""

import random
import time
from email.utils import formatdate

from tests.support.publisher import Publisher

FEEDS = 10
ENTRIES_A_FEED = 200
ARTICLES_AN_EVENT = 3
SENTENCES = (
    "The {} of the {} said on Monday that the {} would be ready before the {} is over.",
    "Officials have not yet explained why the {} was moved from the {} to the {} last {}.",
    "According to the report, more than half of the {} and the {} had already left the {} for the {}.",
    "It is the first time that a {} has been asked to pay for both the {} and the {} of a {}.",
    "People who live near the {} say they were never told about the {}, the {} or the {}.",
)


def _word(number: int) -> str:
    chance = random.Random(number)
    return "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(3))


def _words(seed: str, count: int) -> list[str]:
    """A few are common and most are rare, without end, as in real news."""
    chance = random.Random(seed)
    return [_word(int(10 ** chance.uniform(0, 5.5))) for _ in range(count)]


def last_line(number: int) -> str:
    return f"This was dispatch number {number} of the season."


def _article(number: int) -> tuple[str, list[str]]:
    event = _words(f"event {number // ARTICLES_AN_EVENT}", 20)
    chance, words = random.Random(number), event + _words(f"article {number}", 20)
    lines = [chance.choice(SENTENCES).format(*chance.sample(words, 4)) for _ in range(18)]
    lines.append(last_line(number))
    title = f"The {event[0]} leaves the {event[1]} for a {words[-1]} after {number} days"
    return title, [" ".join(lines[start : start + 4]) for start in range(0, len(lines), 4)]


class Press(Publisher):
    def __init__(self) -> None:
        super().__init__()
        self.published = self.days_ahead = 0
        self._entries: list[list[str]] = [[] for _ in range(FEEDS)]
        self.publish(0)

    def handle_error(self, *_: object) -> None:
        """A client that has been killed breaks its connections."""

    def publish(self, count: int) -> None:
        date = formatdate(time.time() + self.days_ahead * 24 * 3600)
        for number in range(self.published, self.published + count):
            title, paragraphs = _article(number)
            body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
            page = f"<html><title>{title}</title><body><article><h1>{title}</h1>{body}</article></html>"
            link = self.serve(f"/{number}.html", page)
            self._entries[number % FEEDS].append(
                f"<item><title>{title}</title><link>{link}</link><pubDate>{date}</pubDate>"
                f"<description>{paragraphs[0][:80]}</description></item>"
            )
        self.published += count
        self.requests.clear()
        self.feeds = [self._feed(number, entries) for number, entries in enumerate(self._entries)]

    def _feed(self, number: int, entries: list[str]) -> str:
        about = f"<title>Outlet {number}</title><link>https://outlet{number}.example/</link>"
        feed = f'<rss version="2.0"><channel>{about}{"".join(entries[-ENTRIES_A_FEED:])}</channel></rss>'
        return str(self.serve(f"/feed{number}.xml", feed, "application/rss+xml"))

    def publish_to(self, site, count: int) -> None:
        """Also spares the site the wait for its next checks."""
        self.publish(count)
        site.sql("UPDATE ingest_source SET next_check = '2000-01-01 00:00:00'")
