"""The OpenAPI document, and a page made from it that needs no script and no other site."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from portal.access import open_to
from portal.api.rest.api import description
from profiles.roles import Role

Json = dict[str, Any]
BOUNDS = {"minimum": "from {:,}", "maximum": "up to {:,}", "maxItems": "up to {:,} items"}
UNREMARKABLE = 1_000_000
"""A bound above this is only what a database can hold."""
_markdown = MarkdownIt("js-default")


class Line(NamedTuple):
    name: str
    kind: SafeString
    required: bool
    note: SafeString


@open_to(Role.VISITOR)
@require_safe
def document(request: HttpRequest) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(description()), content_type="application/json")


@open_to(Role.VISITOR)
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", {"calls": _calls()})


@cache
def _calls() -> str:
    shapes: Json = description()["components"]["schemas"]
    subjects = defaultdict(list)
    for path, operations in description()["paths"].items():
        for method, operation in operations.items():
            call = {"method": method.upper(), "path": path.removeprefix("/api/v1")} | _call(operation, shapes)
            subjects[operation["tags"][0], operation["x-role"]].append(call)
    objects = [
        (name, _prose(shape), _fields(shape, shapes))
        for name, shape in shapes.items()
        if "properties" in shape
    ]
    return render_to_string("api/calls.html", {"subjects": list(subjects.items()), "shapes": sorted(objects)})


def _call(operation: Json, shapes: Json) -> Json:
    lines = [
        _line(each["name"], each["schema"], each["required"], shapes) for each in operation["parameters"]
    ]
    bodies = operation.get("requestBody", {}).get("content", {})
    for body in bodies.values():
        lines += _fields(shapes.get(_name(body["schema"]), body["schema"]), shapes)
    answers = [
        (status, [_kind(each["schema"], shapes) for each in answer.get("content", {}).values()])
        for status, answer in operation["responses"].items()
    ]
    return {
        "summary": operation["summary"].capitalize().replace("opml", "OPML"),
        "note": _prose(operation),
        "body": next(iter(bodies), ""),
        "lines": lines,
        "answers": answers,
    }


def _fields(shape: Json, shapes: Json) -> list[Line]:
    required = shape.get("required", ())
    return [_line(name, each, name in required, shapes) for name, each in shape["properties"].items()]


def _line(name: str, schema: Json, required: bool, shapes: Json) -> Line:
    kind = format_html_join(", ", "{}", zip([_kind(schema, shapes), *_limits(schema)]))
    return Line(name, kind, required, _prose(schema))


def _kind(schema: Json, shapes: Json) -> str:
    if name := _name(schema):
        is_object = "properties" in shapes[name]
        return format_html('<a href="#{0}">{0}</a>', name) if is_object else _kind(shapes[name], shapes)
    if "anyOf" in schema:
        return format_html_join(" or ", "{}", ([_kind(each, shapes)] for each in schema["anyOf"]))
    if "enum" in schema:
        return format_html_join(" ", "<code>{}</code>", zip(schema["enum"]))
    if "items" in schema:
        return format_html("list of {}", _kind(schema["items"], shapes))
    return str(schema.get("format") or schema["type"]).replace("binary", "file")


def _limits(schema: Json) -> Iterator[str]:
    bounded = schema.get("anyOf", [schema])[0]
    if bounded.get("maximum", 0) < UNREMARKABLE:
        yield from (words.format(bounded[key]) for key, words in BOUNDS.items() if key in bounded)
    if schema.get("default") not in (None, "", []):
        yield f"by default {msgspec.json.encode(schema['default']).decode()}"


def _name(schema: Json) -> str:
    return str(schema.get("$ref", "")).rpartition("/")[2]


def _prose(described: Json) -> SafeString:
    return SafeString(_markdown.renderInline(described.get("description", "")))
