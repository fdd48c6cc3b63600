"""Jinja macros in Django pages. Long lists use them, since Django's templates take five times as long."""

from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

import jinja2
from django import template
from django.conf import settings
from django.template.defaultfilters import capfirst, floatformat, pluralize
from django.utils.safestring import SafeString

register = template.Library()


@cache
def macros_in(path: str) -> Any:
    loader = jinja2.FileSystemLoader(settings.TEMPLATES[0]["DIRS"])  # type: ignore[arg-type]
    engine = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    engine.filters |= {"capfirst": capfirst, "floatformat": floatformat, "pluralize": pluralize}
    return engine.get_template(path).module


@lru_cache(maxsize=2000)
def rendered(path: str, name: str, *values: Hashable) -> str:
    """`macro`, for what is often drawn with the same values. It must depend on nothing else."""
    return macro(path, name, *values)


@register.simple_tag
def macro(path: str, name: str, *values: object) -> str:
    return SafeString(getattr(macros_in(path), name)(*values))
