"""The sample edition: invented articles, read from the files beside this module. Needs no Django."""

from dataclasses import dataclass
from email import message_from_string
from email.message import Message
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "articles"

OUTLETS = {
    "courier": "The Calder Courier",
    "lantern": "The Evening Lantern",
    "ledger": "The Harbour Ledger",
    "lens": "The Long Lens",
    "observer": "The Saltmarsh Observer",
    "wire": "Northlight Wire",
}


@dataclass(frozen=True)
class SampleArticle:
    event: str
    """Equal for the articles that belong to one story."""
    outlet_key: str
    title: str
    text: str
    category: str
    hours_ago: float

    @property
    def name(self) -> str:
        return f"{self.event}.{self.outlet_key}"

    @property
    def outlet(self) -> str:
        return OUTLETS[self.outlet_key]


@cache
def sample_articles() -> tuple[SampleArticle, ...]:
    """Oldest first."""
    articles = (sample_article(path.stem) for path in FOLDER.glob("*.txt"))
    return tuple(sorted(articles, key=lambda article: (-article.hours_ago, article.name)))


def sample_article(name: str) -> SampleArticle:
    """`name` is a file's, such as "tidal-lagoon.courier"."""
    file = _read(name)
    body = str((_read(file["Reprints"]) if "Reprints" in file else file).get_payload())
    text = "\n\n".join(" ".join(paragraph.split()) for paragraph in body.split("\n\n"))
    event, outlet_key = name.split(".")
    return SampleArticle(event, outlet_key, file["Title"], text, file["Category"], float(file["Hours-Ago"]))


def _read(name: str) -> Message:
    return message_from_string((FOLDER / f"{name}.txt").read_text(encoding="utf-8"))
