"""What a feed app shows of a story."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from portal.editions.card import CitedSentence
from portal.editions.story import Report
from portal.reader.templatetags.news import web_link


def passages(sentences: Sequence[CitedSentence]) -> list[tuple[str, Report]]:
    """Neighbouring sentences of one article are joined, so that they are cited once."""
    runs = groupby(sentences, key=lambda sentence: sentence.report)
    return [(" ".join(sentence.text for sentence in run), report) for report, run in runs]


def item_html(sentences: Sequence[CitedSentence], text: str = "") -> str:
    """The summary, each passage followed by a link to its publisher, and then any `text`."""
    cited = " ".join(f"{escape(passage)} ({_citation(report)})" for passage, report in passages(sentences))
    summary = f'<p dir="auto">{cited}</p>' if cited else ""
    paragraphs = "".join(f'<p dir="auto">{escape(line)}</p>' for line in text.split("\n") if line.strip())
    return "<hr>".join(part for part in (summary, paragraphs) if part)


def _citation(report: Report) -> str:
    outlet, address = escape(report.outlet), escape(web_link(report.url))
    return f'<a href="{address}">{outlet}</a>' if address else outlet
