"""The parts of a card, for any page to use."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any

import jinja2
from django import template
from django.conf import settings
from django.utils import timezone
from django.utils.safestring import SafeString

from portal.editions.card import Card, CitedSentence

register = template.Library()


@cache
def _macros() -> Any:
    loader = jinja2.FileSystemLoader(settings.TEMPLATES[0]["DIRS"])  # type: ignore[arg-type]
    engine = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    return engine.get_template("news/card.jinja", globals={"age": age}).module


@register.simple_tag(takes_context=True)
def card_grid(
    context: template.Context, cards: Sequence[Card], lead: object, counts_skips: object, asks_useful: object
) -> str:
    signed_in = context["user"].is_authenticated
    return SafeString(_macros().cards(cards, lead, counts_skips, signed_in, asks_useful, timezone.now()))


@register.simple_tag
def card_summary(sentences: Sequence[CitedSentence], cited: bool = False) -> str:
    return SafeString(_macros().summary(sentences, cited))


@register.simple_tag
def card_actions(card: Card, followable: object, asks_useful: object) -> str:
    return SafeString(_macros().actions(card, followable, asks_useful))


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
    return address if address.lower().startswith(("http://", "https://")) else ""
