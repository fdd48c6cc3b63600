"""The texts that the benchmarks run on: a folder of public data sets, or else the demo's edition."""

import gzip
import json
from collections import defaultdict
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from portal.demo.sample import sample_articles

EVENTS = ("categories/bbc", "clusters/basil", "clusters/ecbplus")
SINGLES = "summaries/cnndm"
STORIES = "stories/multinews"
PAGES = ("pages/zyte", "pages/fundus-multilingual")
FILES = [f"{name}.jsonl.gz" for name in (*EVENTS, SINGLES, STORIES, *PAGES)]


class Text(NamedTuple):
    title: str
    text: str
    category: str = ""
    html: str = ""

    @property
    def page(self) -> str:
        """As its publisher served it, or else the barest page that holds it."""
        title, body = escape(self.title), "".join(f"<p>{escape(part)}</p>" for part in self.text.split("\n"))
        return self.html or f"<html><title>{title}</title><article><h1>{title}</h1>{body}</article></html>"


@dataclass(frozen=True)
class Corpus:
    folder: Path | None = None

    def events(self) -> list[list[Text]]:
        """What a site is filled with: the articles about each event."""
        events = defaultdict(list)
        if self.folder:
            for name in EVENTS:
                for row in self._rows(name):
                    events[name, row.get("story", row["id"])].append(_text(row))
        else:
            for each in sample_articles():
                events["demo", each.event].append(Text(each.title, each.text, each.category))
        return list(events.values())

    def articles(self) -> list[Text]:
        """With a data folder, none of these is on the site."""
        if self.folder:
            return [_text(row) for row in self._rows(SINGLES)]
        return [article for event in self.events() for article in event]

    def stories(self) -> list[list[Text]]:
        if self.folder:
            return [[_text(each) for each in row["documents"]] for row in self._rows(STORIES)]
        return [event for event in self.events() if len(event) > 1]

    def web_pages(self) -> list[Text]:
        return [_text(row) for name in PAGES for row in self._rows(name)] if self.folder else self.articles()

    def _rows(self, name: str) -> list[dict[str, Any]]:
        with gzip.open(f"{self.folder}/{name}.jsonl.gz") as lines:
            return [json.loads(line) for line in lines]


def _text(row: dict[str, Any]) -> Text:
    text = row.get("text") or row["body"]
    title = row.get("title") or " ".join(text.split()[:10])
    return Text(title, text, row.get("category", ""), row.get("html", ""))
