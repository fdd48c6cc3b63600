"""The parts of a card, for any page to use."""

from collections.abc import Sequence
from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.safestring import SafeString

from ingest.addresses import is_web_address
from portal.editions.card import Card, CitedSentence
from portal.reader.templatetags.macros import macros_in, rendered

CARD = "news/card.jinja"
ONWARD = "#onward"
"""Stands for the next card, which differs between readers, so that the buttons can be drawn once."""

register = template.Library()


@register.simple_tag(takes_context=True)
def card_list(context: template.Context, cards: Sequence[Card], asks_useful: object) -> str:
    """A story has few different summaries, so most cards have been drawn before, for someone."""
    signed_in, now, parts = context["user"].is_authenticated, timezone.now(), []
    anchors = [f"#story-{card.id}" for card in cards]
    for place, card in enumerate(cards):
        parts.append(rendered(CARD, "card_top", card, place == 0, signed_in, age(card.published, now)))
        if signed_in:
            onward = anchors[place + 1 if place + 1 < len(cards) else place - 1]
            buttons = rendered(CARD, "actions", card, False, bool(asks_useful), anchors[place], ONWARD)
            parts.append(buttons.replace(ONWARD, onward))
        parts.append("</article>")
    return SafeString("".join(parts))


@register.simple_tag
def card_summary(sentences: Sequence[CitedSentence], cited: bool = False) -> str:
    return SafeString(macros_in(CARD).summary(sentences, cited))


@register.simple_tag
def card_actions(card: Card, followable: object, asks_useful: object) -> str:
    return SafeString(macros_in(CARD).actions(card, followable, asks_useful))


@register.filter
def age(moment: datetime, now: datetime | None = None) -> str:
    minutes = int(((now or timezone.now()) - moment).total_seconds()) // 60
    if minutes < 1:
        return "just now"
    if minutes < 60:
        return f"{minutes} min ago"
    if minutes < 48 * 60:
        return f"{minutes // 60} h ago"
    if minutes < 14 * 24 * 60:
        return f"{minutes // (24 * 60)} days ago"
    local = timezone.localtime(moment)
    return f"{local.day} {local:%b %Y}"


@register.filter
def web_link(address: str) -> str:
    """The address if a browser may be sent to it, and otherwise nothing."""
    return address if is_web_address(address) else ""
