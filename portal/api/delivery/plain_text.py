"""Stories as lines of text, for a terminal or an e-mail."""

import textwrap
from collections.abc import Callable, Iterator, Sequence

from portal.api.delivery.bodies import passages
from portal.api.delivery.printable import printable
from portal.editions.card import Card


def story_lines(
    cards: Sequence[Card], site: str, width: int = 72, emphasise: Callable[[str], str] = str
) -> Iterator[str]:
    """`emphasise` is given each line of a headline, after the publisher's controls have been removed."""
    for number, card in enumerate(cards, start=1):
        mark = f"{number}. "
        indent = " " * len(mark)
        outlets = len(card.outlets)
        about = ("Update" if card.is_update else "", card.kicker.capitalize(), card.lead.outlet)
        byline = " · ".join(filter(None, (*about, f"{outlets} outlets" if outlets > 1 else "")))
        summary = " ".join(
            f"{passage} ({report.outlet})" if card.cites else passage
            for passage, report in passages(card.sentences)
        )
        yield from map(emphasise, _wrapped(card.title, width, mark, indent))
        yield from _wrapped(byline, width, indent, indent)
        yield from _wrapped(summary, width, indent, indent)
        yield f"{indent}{site}{card.path}"
        yield ""


def _wrapped(text: str, width: int, first: str, rest: str) -> list[str]:
    return textwrap.wrap(
        printable(text), width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
