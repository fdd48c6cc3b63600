"""Publishers on loopback, who bring out made-up articles when told to."""

import random
import time
from email.utils import formatdate
from itertools import batched

from tests.support.publisher import Publisher

FEEDS = 10
ENTRIES_A_FEED = 200
ARTICLES_AN_EVENT = 3
# Only their blanks mean anything, or every article would seem to be about one event.
SENTENCES = (
    "The {} of the {} was not at the {} when the {} had been there before.",
    "They have not been to the {} or the {}, but the {} is with them at the {}.",
    "If there were a {} for each {}, then the {} would be as it was in the {}.",
    "It is because of the {} that a {} has both the {} and some of the {}.",
    "Those who are in the {} do not have the {}, which is about the {} and the {}.",
)


def _word(number: int) -> str:
    chance = random.Random(f"word {number}")
    return "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(3))


def _words(seed: str, count: int) -> list[str]:
    """A few are common and most are rare, without end, as in real news."""
    chance = random.Random(seed)
    return [_word(int(10 ** chance.uniform(2, 5.5))) for _ in range(count)]


def last_line(number: int) -> str:
    return f"And that was all from the {_word(-number - 1)} of {number}."


def _article(number: int) -> tuple[str, list[str]]:
    event = _words(f"event {number // ARTICLES_AN_EVENT}", 20)
    chance, words = random.Random(number), event + _words(f"article {number}", 20)
    lines = [chance.choice(SENTENCES).format(*chance.sample(words, 4)) for _ in range(18)]
    lines.append(last_line(number))
    title = f"The {event[0]} and the {event[1]} are at the {words[-1]} of {number}"
    return title, [" ".join(paragraph) for paragraph in batched(lines, 4)]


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
