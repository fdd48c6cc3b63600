"""The parts of the masthead that Django's own tags would be slow to draw."""

from django import template
from django.utils import timezone

from portal.reader.masthead import edition_of
from portal.reader.search.models import sections_of
from portal.reader.templatetags.macros import rendered

register = template.Library()


@register.simple_tag
def today() -> str:
    day = timezone.localdate()
    return f"{day:%A}, {day.day} {day:%B %Y}"


@register.simple_tag(takes_context=True)
def sections_menu(context: template.RequestContext) -> str:
    edition, section, saved = edition_of(context.request), context.get("section"), context.get("saved_search")
    categories = tuple(edition.lists.categories.values())
    own = tuple((each.path, each.name) for each in sections_of(edition.user)) if edition.user else ()
    current = section.category if section else saved and saved.path
    return rendered("parts/sections.jinja", "menu", categories, own, current)
